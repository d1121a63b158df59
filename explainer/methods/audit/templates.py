"""Polyjuice's error analysis: edits abstracted into before-and-after templates, chosen by greedy set cover."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from explainer.core.text import Input
from explainer.methods.counterfactuals.changes import changes
from explainer.methods.english.syntax import CONTENT, Word, parse, within

LEAST_SOURCES = 3
NOTHING = "∅"
# Between two templates that cover as much, the more literal says more.
_WEIGHTS = {"text": 1.0, "lemma": 0.95, "mixed": 0.8, "class": 0.5}
_WITH_CONTEXT = 1.1


@dataclass(frozen=True)
class Template:
    text: str
    edits: list[int]


def _phrase(words: list[Word], level: str) -> str:
    def shown(word: Word) -> str:
        if level == "class" or (level == "mixed" and word.kind in CONTENT and word.text not in ("not", "never", "n't")):
            return word.kind
        return word.lemma if level == "lemma" else word.text

    return " ".join(map(shown, words)) or NOTHING


def abstractions(source: Input, edit: Input) -> dict[str, float]:
    """Each way to describe an edit's one change, with its weight. An edit of several places has none."""
    found = changes(source, edit)
    if len(found) != 1:
        return {}
    words, (old, new) = parse(source, found[0].old.field), found[0]
    before, after = within(words, old), within(parse(edit, new.field), new)
    following = next((word for word in words if word.span.start >= old.end), None)
    templates: dict[str, float] = {}
    for level, weight in _WEIGHTS.items():
        templates.setdefault(text := f"{_phrase(before, level)} → {_phrase(after, level)}", weight)
        if following and following.kind != "PUNCT":
            templates.setdefault(f"{text}, before {following.kind}", weight * _WITH_CONTEXT)
    return templates


def templates(edits: Sequence[tuple[Input, Input]], count: int) -> list[Template]:
    """Each next template is the one that spans most source texts with edits not yet covered."""
    members, weights = defaultdict(list), dict[str, float]()
    for at, (source, edit) in enumerate(edits):
        for text, weight in abstractions(source, edit).items():
            members[text].append(at)
            weights[text] = weight
    chosen, covered = list[Template](), set[int]()

    def reach(text: str) -> int:
        return len({edits[at][0] for at in members[text] if at not in covered})

    while len(chosen) < count and (open_ := [text for text in members if reach(text) >= LEAST_SOURCES]):
        best = max(open_, key=lambda text: weights[text] * reach(text))
        chosen.append(Template(best, members[best]))
        covered.update(members[best])
    return chosen
