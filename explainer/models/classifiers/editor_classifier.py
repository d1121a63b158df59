"""The local editor as a classifier, by how likely it is to answer with each label."""

import numpy as np
from scipy.special import softmax

from explainer.core.resources import prompt_file
from explainer.core.text import Input, Span, listed, without
from explainer.models.classifiers.classifier import Classifier
from explainer.models.classifiers.instruct import telling_prefixes
from explainer.models.classifiers.zeroshot import unread_from
from explainer.models.helpers.editor import local_editor
from explainer.models.task import Task


class EditorClassifier(Classifier):
    kind = "instruction model, by label likelihood"
    max_tokens: int = 256

    def __init__(self, name: str, task: Task, trust_remote_code: bool) -> None:
        super().__init__(name, task.labels)
        self._editor, self._prompts = local_editor(name, trust_remote_code), prompt_file("rewriting")["labelling"]
        instruction = self._prompts["instruction"].format(task=task.preamble, choices=listed(task.words, "or"))
        self._lesson = [("system", instruction)]
        self._answers = telling_prefixes([self._editor.encode(f" {word}")[0] for word in task.words])

    def unread(self, source: Input) -> list[Span]:
        offsets = self._editor.encode(source.joined)[1]
        return unread_from(source, offsets[self.max_tokens - 1][1]) if len(offsets) > self.max_tokens else []

    def _predict(self, inputs: list[Input]) -> np.ndarray:
        return softmax([self._likelihoods(without(source, self.unread(source))) for source in inputs], axis=1)

    def _likelihoods(self, source: Input) -> list[float]:
        ask = self._prompts["text" if source.text_pair is None else "pair"].format(**source.as_json())
        prompt = self._editor.rest(self._lesson, [("human", ask), ("ai", self._prompts["reply"])])
        tree = self._editor.tree(self._lesson)
        tree.read([([*prompt, *stem], len(stem) + 1) for stem in dict.fromkeys(one[:-1] for one in self._answers)])
        return [
            sum(float(tree.chances([*prompt, *answer[:at]])[token]) for at, token in enumerate(answer))
            for answer in self._answers
        ]
