"""Candidate changes for the guided search: replacements, insertions and deletions of words and short phrases."""

from collections.abc import Callable, Sequence

import numpy as np
import torch

from explainer.counterfactuals.lexicon import leaning
from explainer.counterfactuals.slots import Edits, Layout, Move, clash
from explainer.models.filler import Blank, filler
from explainer.text import Input, Span, tokens

# A fill scores its log-probability, plus these weights times its lean to the target and its likeness to the old word.
PER_LEAN = 2.5
PER_LIKENESS = 6.0
LEAN_CAP = 3.0
LEAST_LOG_PROBABILITY = -10.0
FILLS_A_WORD = 4
FILLS_A_GAP = 2
# A deletion has no filler probability; this one lets it compete, and the fluency model then checks it.
DELETION_PLAUSIBILITY = -4.0
_TRIED_ALONE = 256


class Proposer:
    def __init__(self, layout: Layout) -> None:
        request = layout.request
        self._layout = layout
        self._filler = filler(request.settings.filler, request.settings.trust_remote_code)
        self._paired = request.source.text_pair is not None
        lean = leaning(self._filler, request.task, request.target, request.label, self._paired)
        self._lean = lean.clamp(-LEAN_CAP, LEAN_CAP)
        self._favourites = lean.topk(min(_TRIED_ALONE, len(lean))).indices if lean.any() else None
        # Putting the label's own name in the text would flip the judges without saying anything.
        names = {word for label in request.task.words for word in tokens(label) if word != "not"}
        self._banned = set() if self._paired else names
        self._offered: set[Edits] = set()
        self._alone: dict[str, float] = {}
        self._rows: dict[tuple[str, ...], torch.Tensor] = {}
        self.pressure = 0

    def press(self, margins: Callable[[Sequence[Input]], np.ndarray]) -> None:
        """When nothing flips, give up some plausibility, and ask the classifier about words on their own.

        Where many words say the same, as in most topics, deleting any one of them shows nothing.
        """
        self.pressure += 1
        if self.pressure > 1 or self._paired:
            return
        self._offered.clear()
        own = [word.of(self._layout.source) for word in self._layout.content_words]
        self._alone = dict(zip(own, margins([Input(word) for word in own]).clip(-LEAN_CAP, 0), strict=True))
        if self._favourites is not None:
            theirs = margins([Input(self._filler.words[at]) for at in self._favourites.tolist()])
            self._lean[self._favourites] += torch.tensor(theirs).float().clamp(-1, 2)

    def lean_of(self, words: str) -> float:
        """Above zero for words that belong with the target label, below for those of the present label."""
        index = self._filler.index
        known = [index.get(word, index.get(word.lower())) for word in tokens(words)]
        strongest = max((float(self._lean[at]) for at in known if at is not None), key=abs, default=0.0)
        return strongest + sum(float(self._alone.get(word, 0)) for word in words.split())

    def turn(self, move: Move) -> float:
        """How far a move turns the wording toward the target. It still tells when the classifier is saturated."""
        return self.lean_of(move.words) - self.lean_of(move.slot.of(self._layout.source))

    def propose(self, draft: Edits, words: list[Span], breadth: int, *, longer: bool) -> list[Move]:
        """Changes at and around `words`, the most telling first. With `longer`, two-word fills too."""
        wanted = dict.fromkeys(words, FILLS_A_WORD * breadth)
        phrases = self._phrases(words)
        wanted |= dict.fromkeys([*phrases, *self._gaps(words[0])], FILLS_A_GAP * breadth)
        target = self._layout.request.target
        rows = self._read([self._layout.blank(slot, draft, target) for slot in wanted])
        moves = [self._layout.move(slot, "", DELETION_PLAUSIBILITY) for slot in [*words, *phrases]]
        for (slot, count), row in zip(wanted.items(), rows, strict=True):
            fills = (
                self._layout.move(slot, word, plausibility) for word, plausibility in self._ranked(slot, row, draft)
            )
            moves += [move for move in fills if move and draft + move.edits not in self._offered][:count]
        moves += self._two_words(draft, words[0]) if longer else []
        fresh = [move for move in moves if move and not clash(move.edits, draft)]
        self._offered.update(draft + move.edits for move in fresh)
        return fresh

    def _read(self, blanks: list[Blank]) -> list[torch.Tensor]:
        """A round that starts again meets the same blanks."""
        new = [blank for blank in map(tuple, blanks) if blank not in self._rows]
        self._rows |= dict(zip(new, self._filler.log_probabilities(new), strict=True))
        return [self._rows[tuple(blank)] for blank in blanks]

    def _phrases(self, words: list[Span]) -> list[Span]:
        """Runs of neighbours among the telling words, up to three long."""
        phrases = []
        for word in words:
            last = word
            for _ in range(2):
                if (following := self._layout.neighbour(last, 1)) and following in words:
                    last = following
            if last != word:
                phrases.append(word._replace(end=last.end))
        return phrases[:2]

    def _gaps(self, word: Span) -> list[Span]:
        """Before a word and before the one ahead of it, where a negation or a qualifier would go."""
        return [anchor._replace(end=anchor.start) for anchor in (word, self._layout.neighbour(word, -1)) if anchor]

    def _ranked(self, slot: Span, row: torch.Tensor, draft: Edits) -> list[tuple[str, float]]:
        text, old = self._layout.source[slot.field], slot.of(self._layout.source)
        score = row + PER_LEAN * self._lean + PER_LIKENESS * self._filler.likeness(old)
        is_likely = row >= LEAST_LOG_PROBABILITY - min(self.pressure, 3)
        best = score.masked_fill(~is_likely, -torch.inf).topk(min(48, int(is_likely.sum()))).indices.tolist()
        beside = tokens(text[max(0, slot.start - 30) : slot.start])[-2:] + tokens(text[slot.end : slot.end + 30])[:2]
        used = [word for edit in draft for word in tokens(edit.new)]
        taken = {word.lower() for word in [*beside, *tokens(old), *used]} | self._banned
        ranked = []
        for at in best:
            word = self._filler.words[at]
            if word.lower() not in taken and (word.islower() or not old.islower()):
                taken.add(word.lower())
                ranked.append((word, float(row[at])))
        return ranked

    def _two_words(self, draft: Edits, slot: Span) -> list[Move | None]:
        """A two-word phrase in place of one word, filled left to right."""
        layout, target = self._layout, self._layout.request.target
        row = self._read([layout.blank(slot, draft, target, "_ _")])[0]
        firsts = self._ranked(slot, row, draft)[:2]
        rows = self._read([layout.blank(slot, draft, target, f"{word} _") for word, _ in firsts])
        return [
            layout.move(slot, f"{first} {second}", (a + b) / 2)
            for (first, a), row in zip(firsts, rows, strict=True)
            for second, b in self._ranked(slot, row, draft)[:FILLS_A_GAP]
            if second != first
        ]
