from contextlib import nullcontext

import far_device
import numpy as np
import pytest
import torch
import transformers
from fakes import byte_tokenizer, tiny_checkpoint, wordpiece_tokenizer

from explainer import ExplainerError
from explainer.core.settings import Settings
from explainer.core.text import Input
from explainer.methods.attribution.explain import explain
from explainer.models.classifiers import loading
from explainer.models.classifiers.instruct import InstructionClassifier
from explainer.models.classifiers.loading import load_classifier
from explainer.models.helpers.filler import Filler
from explainer.models.helpers.fluency import Fluency
from explainer.models.runtime import devices, hub
from explainer.models.runtime.batching import in_batches
from explainer.models.task import Task

TEXTS = [Input("the shop is fine"), Input("awful")]


@pytest.fixture(autouse=True)
def own_state(monkeypatch):
    monkeypatch.setattr(devices, "_tokens", {})
    monkeypatch.setattr(devices, "_device", torch.device("cpu"))


def having(monkeypatch, cuda, mps):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: int(cuda))
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    monkeypatch.setattr(devices, "_fault_of", lambda _: None)


@pytest.mark.parametrize(("cuda", "mps", "kind"), [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")])
def test_auto_takes_the_best_device_there_is(monkeypatch, cuda, mps, kind):
    having(monkeypatch, cuda, mps)
    assert (devices.chosen("auto").type, devices.chosen("cpu").type) == (kind, "cpu")


@pytest.mark.parametrize(
    ("name", "message"),
    [("mps", "finds no mps"), ("cuda:1", "finds no cuda:1"), ("gpu", "takes auto"), ("cpu:0", "takes auto")],
)
def test_a_device_that_is_not_there_is_named(monkeypatch, name, message):
    having(monkeypatch, cuda=True, mps=False)
    with pytest.raises(ExplainerError, match=message):
        devices.chosen(name)


def test_batches_are_halved_when_memory_runs_out_and_no_row_is_read_twice():
    read = []

    def with_room_for_300_tokens(batch):
        if sum(lengths[at] for at in batch) > 300:
            raise torch.OutOfMemoryError
        read.extend(batch)
        return batch

    lengths = [100] * 30 + [2] * 20
    assert in_batches(lengths, with_room_for_300_tokens) == sorted(read) == list(range(50))
    assert devices.batch_tokens() == 256


def test_a_text_that_never_fits_gets_a_plain_message_and_leaves_the_size_alone():
    with pytest.raises(ExplainerError, match="Memory ran out on cpu"):
        in_batches([5], lambda _: torch.empty(2**60, dtype=torch.uint8))
    with pytest.raises(RuntimeError, match="something else"):
        in_batches([5], lambda _: (_ for _ in ()).throw(RuntimeError("something else")))
    assert devices.batch_tokens() == devices.CPU_TOKENS


def test_the_model_under_study_keeps_full_precision_when_it_also_judges(tmp_path, monkeypatch):
    name = saved(tmp_path, transformers.AutoModelForCausalLM, "llama", byte_tokenizer(decoder=True))
    task = Task(("good", "bad"), None)
    settings = Settings(model=f"instruct:{name}", labels=task.labels, cache=False)
    exact = InstructionClassifier(name, task).probabilities(TEXTS)
    monkeypatch.setattr(hub, "_shared", {})
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": True})
    judged = loading.load_judge(settings.model, task, settings, paired=False).probabilities(TEXTS)
    assert judged == pytest.approx(exact, abs=1e-2)
    assert (load_classifier(settings, paired=False).probabilities(TEXTS) == exact).all()


def saved(folder, auto_class, family, tokenizer, **config):
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    settings = transformers.AutoConfig.for_model(family, vocab_size=len(tokenizer), **sizes, **config)
    auto_class.from_config(settings).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def test_every_kind_of_network_answers_alike_on_a_simulated_graphics_card(tmp_path, monkeypatch):
    settings = Settings(model=tiny_checkpoint(tmp_path / "classifier"), cache=False)
    masked = saved(tmp_path / "masked", transformers.AutoModelForMaskedLM, "bert", wordpiece_tokenizer())
    causal = saved(tmp_path / "causal", transformers.AutoModelForCausalLM, "llama", byte_tokenizer(decoder=True))
    seq2seq = saved(
        tmp_path / "t5", transformers.AutoModelForSeq2SeqLM, "t5", byte_tokenizer(), decoder_start_token_id=1
    )

    def answers():
        monkeypatch.setattr(hub, "_shared", {})
        classifier, filler = load_classifier(settings, paired=False), Filler(masked, False)
        assert classifier.network.net.device == devices.current()
        methods = ("auto", "integrated_gradients", "gradient_x_input", "attention")
        parts = [
            classifier.probabilities(TEXTS),
            classifier.network.features(TEXTS),
            *(explain(classifier, TEXTS[0], 0, settings, method).scores.values for method in methods),
            filler.log_probabilities([["the ", " is fine"]]).numpy() + filler.likeness("fine").numpy(),
            Fluency(causal, False).surprisal(["the shop"]),
            *(
                InstructionClassifier(name, Task(("good", "bad"), None)).probabilities(TEXTS)
                for name in (causal, seq2seq)
            ),
        ]
        return np.concatenate([np.ravel(part) for part in parts])

    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    on_the_processor = answers()
    monkeypatch.setattr(devices, "_device", far_device.DEVICE)
    with far_device.present():
        assert answers() == pytest.approx(on_the_processor, abs=1e-3)


def test_a_card_that_pytorch_has_no_code_for_is_passed_over(monkeypatch):
    ones = torch.ones

    def unsupported(*sizes, device="cpu"):
        if device != "cpu":
            raise RuntimeError("no kernel image is available")
        return ones(*sizes)

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", unsupported)
    assert devices.chosen("auto").type == "cpu"
    with pytest.raises(ExplainerError, match="cannot compute on cuda: no kernel image"):
        devices.chosen("cuda")


def test_an_older_card_gets_the_half_precision_that_it_has(monkeypatch):
    monkeypatch.setattr(devices, "_device", torch.device("cuda"))
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: including_emulation)
    monkeypatch.setattr(torch.cuda, "device", nullcontext)
    assert devices.half_precision() == torch.float16


def test_seeding_touches_no_card_when_the_processor_is_in_use(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch.cuda, "get_rng_state", pytest.fail)
    with devices.seeded(1):
        first = torch.rand(1)
    with devices.seeded(1):
        assert torch.rand(1) == first
