"""Which label a word speaks for when it stands alone, by the filler's lexicon and by the classifier itself."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import torch

from explainer.counterfactuals.lexicon import leaning
from explainer.counterfactuals.method import Request
from explainer.models.filler import Filler
from explainer.resources import prompt_file
from explainer.text import Input, is_word

STRONGEST = 3.0
NEUTRAL = 0.7
POLAR = 1.5
_ANCHORS = 4
_USUAL_RANGE = 6.0
_TRIED_ALONE = 256


class Polarity:
    """From -3 for words of the present label to 3 for the target's. It still tells when a whole text saturates."""

    def __init__(self, request: Request, filler: Filler, margins: Callable[[Sequence[Input]], np.ndarray]) -> None:
        self._filler, self._margins = filler, margins
        is_paired = request.source.text_pair is not None
        self._reads_words = not is_paired and not request.classifier.is_llm
        self._lexicon = leaning(filler, request.task, request.target, request.label, is_paired)
        self.of_vocabulary = self._lexicon.clamp(-STRONGEST, STRONGEST)
        self._alone: dict[str, float] = {}
        self._scale: tuple[float, float, float] | None = None

    def learn(self, phrases: Iterable[str]) -> None:
        """Ask the classifier about each word. A pair's label is a relation, and an LLM may give a word none."""
        words = {word for phrase in phrases for word in phrase.split() if is_word(word)}
        new = sorted(words - self._alone.keys())
        if new and self._reads_words:
            low, middle, high = self._scale = self._scale or self._measure_scale()
            shifts = self._margins([Input(word) for word in new]) - middle
            # Most words lean a little, and only those near the extremes carry a label.
            strengths = np.clip(shifts / np.where(shifts > 0, high - middle, middle - low), -1, 1) ** 3
            self._alone |= dict(zip(new, map(float, strengths), strict=True))

    def _measure_scale(self) -> tuple[float, float, float]:
        """The margins of the present label's words, of words that say nothing, and of the target's words."""
        empty = prompt_file("wording")["function_words"].split()[: _ANCHORS + 1]
        order = self._lexicon.argsort().tolist() if self._lexicon.any() else []
        telling = [self._filler.words[at] for at in order[:_ANCHORS] + order[-_ANCHORS:]]
        margins = self._margins([Input(word) for word in empty + telling])
        middle = float(np.median(margins[: len(empty)]))
        reach = 1.0 if telling else _USUAL_RANGE
        return min(margins.min(), middle - reach), middle, max(margins.max(), middle + reach)

    def widen(self) -> None:
        """Let the classifier reorder the target's likeliest words, for when the filler's own choices move nothing."""
        if self._reads_words and self._lexicon.any():
            favourites = self._lexicon.topk(min(_TRIED_ALONE, len(self._lexicon))).indices
            margins = self._margins([Input(self._filler.words[at]) for at in favourites.tolist()])
            self.of_vocabulary[favourites] += torch.tensor(margins).float().clamp(-1, 2)

    def __call__(self, phrase: str) -> float:
        """That of its strongest word."""
        return max(map(self._of_word, phrase.split()), key=abs, default=0.0)

    def stake(self, phrase: str) -> float:
        """From 0 to 1, how surely it speaks for the present label. Where words alone say nothing, any may."""
        if not self._reads_words:
            return 1.0
        lean = max((-self._of_word(word) for word in phrase.split()), default=0.0)
        return float(np.clip((lean - NEUTRAL) / (POLAR - NEUTRAL), 0, 1))

    def _of_word(self, word: str) -> float:
        at = self._filler.index.get(word, self._filler.index.get(word.lower()))
        alone = STRONGEST * self._alone.get(word, 0.0)
        if at is None or not self._lexicon.any():
            return 0.7 * alone
        return 0.5 * alone + 0.7 * float(self.of_vocabulary[at])
