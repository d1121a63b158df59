"""A classifier that was exported to ONNX, with its configuration and tokenizer beside it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from explainer.core import progress
from explainer.core.errors import ExplainerError, first_line, needing
from explainer.core.text import Input, Span, listed
from explainer.models.classifiers.classifier import Classifier
from explainer.models.classifiers.huggingface import is_multi_label, label_names, probabilities_from
from explainer.models.runtime import hub
from explainer.models.runtime.window import Window, token_rows, window_from

_WEIGHTS = ("*.safetensors", "pytorch_model*.bin", "*.pkl")
_TYPES = {"tensor(int64)": np.int64, "tensor(int32)": np.int32, "tensor(float)": np.float32, "tensor(bool)": np.bool_}


def onnx_file(path: Path) -> Path | None:
    """The file that a path means. A folder that holds the original weights too means those."""
    if path.is_file():
        return path if path.suffix.lower() == ".onnx" else None
    if not path.is_dir() or any(any(path.glob(pattern)) for pattern in _WEIGHTS):
        return None
    files = sorted(path.glob("*.onnx")) or sorted(path.glob("onnx/*.onnx"))
    if len(files) > 1:
        raise ExplainerError(f"{path} holds several exports. Pass one: {listed(list(map(str, files)), 'or')}.")
    return files[0] if files else None


class OnnxClassifier(Classifier):
    """It reads each text alone, since a quantised network takes its scales from the whole batch."""

    kind = "ONNX classifier"

    def __init__(self, name: str, file: Path, labels: Sequence[str] | None, trust_remote_code: bool) -> None:
        with needing("onnx", "An ONNX model"):
            import onnxruntime

        folder = next((own for own in (file.parent, file.parent.parent) if (own / "config.json").is_file()), None)
        if folder is None:
            raise ExplainerError(f"{file} needs its config.json and its tokenizer's files beside it.")
        config = hub.load_config(str(folder), trust_remote_code)
        super().__init__(name, label_names(name, config, labels))
        self.multi_label, self.codes = is_multi_label(config), list(map(str, config.id2label.values()))
        tokenizer = hub.load(str(folder), lambda local: hub.tokenizer_of(str(folder), local, trust_remote_code))
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        try:
            self._session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
        except Exception as error:
            raise ExplainerError(f"ONNX Runtime could not load {file}: {first_line(error)}") from error
        length = self._session.get_inputs()[0].shape[-1]
        self._fixed_length = length if isinstance(length, int) else None
        self.max_tokens = window_from(tokenizer, config, self._fixed_length)
        self._window, self._outputs = Window(tokenizer, self.max_tokens), config.num_labels
        self.files = repr((hub.files_stamp(file), hub.files_stamp(folder)))
        self._logits(Input("a"))

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        return probabilities_from(torch.tensor(np.array(list(map(self._logits, inputs)), float)), self.multi_label)

    def _logits(self, source: Input) -> np.ndarray:
        progress.checkpoint()
        with self._window.lock:
            [ids], types = token_rows(self._window.tokenizer, [source], self._window.max_tokens)
        given = {
            "input_ids": ids,
            "attention_mask": [1] * len(ids),
            "token_type_ids": next(iter(types), [0] * len(ids)),
        }
        given["position_ids"], padding = list(range(len(ids))), (self._fixed_length or len(ids)) - len(ids)
        fillers = {"input_ids": self._window.tokenizer.pad_token_id or 0}
        try:
            feed: dict[str, np.ndarray] = {
                one.name: np.array([given[one.name] + [fillers.get(one.name, 0)] * padding], _TYPES[one.type])
                for one in self._session.get_inputs()
            }
        except KeyError as error:
            raise ExplainerError(f"{self.name} takes {error}, which a tokenizer does not give.") from error
        try:
            logits = self._session.run(None, feed)[0]
        except Exception as error:
            raise ExplainerError(f"ONNX Runtime could not run {self.name}: {first_line(error)}") from error
        if logits.shape != (1, self._outputs):
            raise ExplainerError(f"{self.name} does not give one score for each of its {self._outputs} labels.")
        return logits[0]

    def unread(self, source: Input) -> list[Span]:
        return self._window.unread(source)
