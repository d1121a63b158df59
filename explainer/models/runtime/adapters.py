"""A PEFT adapter, merged into the model that it was trained on."""

import json
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

from explainer.core.errors import ExplainerError
from explainer.models.runtime import devices, hub

CONFIG = "adapter_config.json"


def load_adapted(name: str, folder: Path, trust_remote_code: bool) -> tuple[Any, Any]:
    """A frozen network and its tokenizer. The adapter's own head says how many classes there are."""
    import peft

    settings = json.loads((folder / CONFIG).read_bytes())
    base = settings.get("base_model_name_or_path") or ""
    if not base or settings.get("task_type") not in ("SEQ_CLS", None) or "num_virtual_tokens" in settings:
        raise ExplainerError(
            f"{name} is not an adapter that merges into a named sequence classifier. "
            "Wrap the model in a pipeline or a function, and pass that as file.py:name."
        )
    base = next((str(top / base) for top in (Path(), folder.parent) if (top / base).is_dir()), base)

    def build(local: bool) -> tuple[Any, Any]:
        common: dict[str, Any] = {"local_files_only": local, "trust_remote_code": trust_remote_code}
        common |= {"revision": settings.get("revision")}
        weights = peft.load_peft_weights(str(folder), device="cpu")
        heads = [
            w for key, w in weights.items() if key.endswith((".classifier.weight", ".out_proj.weight", ".score.weight"))
        ]
        config = AutoConfig.from_pretrained(folder if (folder / "config.json").is_file() else base, **common)
        if heads and len(heads[-1]) != config.num_labels:
            config.id2label = {at: f"LABEL_{at}" for at in range(len(heads[-1]))}
            config.label2id = {label: at for at, label in config.id2label.items()}
        net, info = AutoModelForSequenceClassification.from_pretrained(
            base, config=config, dtype=torch.float32, ignore_mismatched_sizes=True, output_loading_info=True, **common
        )
        untrained = {*info["missing_keys"], *(entry[0] for entry in info["mismatched_keys"])}
        if lacking := sorted(key for key in untrained if f"base_model.model.{key}" not in weights):
            raise ExplainerError(
                f"Neither {name} nor {base} has weights for {lacking[0]}, so its answers would be random. "
                "Name that layer in modules_to_save, or save the merged model."
            )
        tokenizer = AutoTokenizer.from_pretrained(folder if any(folder.glob("tokenizer*")) else base, **common)
        if len(tokenizer) > net.get_input_embeddings().num_embeddings:
            net.resize_token_embeddings(len(tokenizer))
        if net.config.pad_token_id is None:
            net.config.pad_token_id = tokenizer.pad_token_id
        net = peft.PeftModel.from_pretrained(net, str(folder), torch_device="cpu").merge_and_unload()
        devices.place(net)
        return net.eval().requires_grad_(False), tokenizer

    try:
        return hub.load(base, build)
    except ExplainerError as error:
        raise ExplainerError(f"{name} is an adapter for {base}. {error}") from error
