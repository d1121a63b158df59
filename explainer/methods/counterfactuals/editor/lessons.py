"""What the local editor is told: an instruction, examples that suit the task, and the passage to rewrite."""

import math
from collections import Counter
from dataclasses import dataclass

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from explainer.core.resources import prompt_file
from explainer.core.text import Span, shortened
from explainer.methods.counterfactuals.method import EditRequest
from explainer.models.classifiers.label_kind import kind_of_labels
from explainer.models.helpers.editor import Turns

_TYPICAL = 6
_TYPICAL_RATIO = 3
_PREDICTED = 100
_CONTEXT_CHARACTERS = 1_200


@dataclass(frozen=True)
class Lesson:
    turns: Turns
    price: float
    """Of changing a word in a text of this kind, in nats."""
    rereading: float
    """The weight of how a rewrite reads without its source."""


def lesson_for(request: EditRequest) -> Lesson:
    kind, prompts = _kind(request), prompt_file("rewriting")
    turns = [("system", f"{prompts['instruction']} {request.task.preamble}".strip())]
    for label, target, text, edit, *further in prompts["lessons"][kind]["examples"]:
        line = prompts["context" if kind == "pairs" else "typical"]
        context = "".join(line.format(side="First", text=more, words=more, target=target) for more in further)
        turns.append(("human", context + prompts["ask"].format(label=label, text=text)))
        turns.append(("ai", f"{prompts['reply'].format(target=target)} {edit}"))
    return Lesson(turns, prompts["lessons"][kind]["price"], prompts["lessons"][kind].get("rereading", 0.0))


def _kind(request: EditRequest) -> str:
    return "pairs" if request.source.text_pair is not None else kind_of_labels(request.task, request.settings.embedder)


def ask(request: EditRequest, passage: Span, kept: str, *, has_missed: bool) -> Turns:
    """The user's turn, and the start of the reply."""
    prompts, source, words = prompt_file("rewriting"), request.source, request.task.words
    lines = [hints(request, has_missed=has_missed)]
    if source.text_pair is not None:
        side, text = ("Second", source.text_pair) if passage.field == "text" else ("First", source.text)
        lines.append(prompts["context"].format(side=side, text=shortened(text, _CONTEXT_CHARACTERS)))
    if kept:
        lines.append(prompts["keep"].format(words=kept))
    lines.append(prompts["ask"].format(label=words[request.label], text=passage.of(source)))
    return [("human", "".join(lines)), ("ai", prompts["reply"].format(target=words[request.target]))]


def hints(request: EditRequest, *, has_missed: bool) -> str:
    """Lines that show what the target label means, and name the kind of edit that was asked for.

    Given typical words, the editor keeps less of the text, so a label that has a name gets them only after a miss.
    """
    prompts, lines = prompt_file("rewriting"), []
    if ((has_missed and _kind(request) == "subjects") or not request.task.has_names) and (
        words := typical_words(request)
    ):
        lines.append(prompts["typical"].format(target=request.task.words[request.target], words=", ".join(words)))
    if request.options.code:
        lines.append(prompts["code"].format(goal=prompt_file("editing")["goals"][request.options.code]))
    return "".join(lines)


def typical_words(request: EditRequest) -> list[str]:
    """The words that set the target's rows apart. Whole rows would not do, since the editor copies them."""
    rows = [(text, gold) for text, gold in request.examples if gold is not None]
    if not rows and not request.classifier.is_llm:
        texts = [text for text, _ in request.examples[:_PREDICTED]]
        rows = list(zip(texts, request.classifier.labels_of(texts).tolist(), strict=True))
    own, others = Counter[str](), Counter[str]()
    for text, label in rows:
        # Without names, which the editor would paste in whether they fit or not.
        words = dict.fromkeys(word for word in text.prose.split() if word.isalpha() and word == word.lower())
        (own if label == request.target else others).update(words.keys())
    odds = (others.total() + 1) / (own.total() + 1)
    ratios = {word: count * odds / (others[word] + 1) for word, count in own.items() if count > 1}
    telling = [word for word in ratios if ratios[word] >= _TYPICAL_RATIO and word not in ENGLISH_STOP_WORDS]
    return sorted(telling, key=lambda word: -math.sqrt(own[word]) * math.log(ratios[word]))[:_TYPICAL]
