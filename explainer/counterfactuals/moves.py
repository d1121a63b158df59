"""Candidate changes for the guided search: replacements, insertions and deletions of words and short phrases."""

import torch

from explainer.counterfactuals.lexicon import leaning
from explainer.counterfactuals.slots import Edits, Layout, Move, clash
from explainer.models.filler import filler
from explainer.text import Span, tokens

LEAN = 2.5
LIKENESS = 6.0
LEAN_CAP = 3.0
FLOOR = -10.0
PER_WORD = 4
PER_OTHER = 2
# A deletion has no filler probability; this one lets it compete, and the fluency model then checks it.
DELETION_PLAUSIBILITY = -4.0


class Proposer:
    def __init__(self, layout: Layout) -> None:
        request = layout.request
        self._layout = layout
        self._filler = filler(request.settings.filler, request.settings.trust_remote_code)
        paired = request.source.text_pair is not None
        self._lean = leaning(self._filler, request.task, request.target, request.label, paired)
        # Putting the label's own name in the text would flip the judges without saying anything.
        names = {word for label in request.task.words for word in tokens(label) if word != "not"}
        self._banned = set() if paired else names
        self._offered: set[Edits] = set()

    def lean_of(self, words: str) -> float:
        """Above zero for words that belong with the target label, below for those of the present label."""
        index = self._filler.index
        known = [index.get(word, index.get(word.lower())) for word in tokens(words)]
        leans = [float(self._lean[at]) for at in known if at is not None]
        return max(-LEAN_CAP, min(max(leans, key=abs, default=0.0), LEAN_CAP))

    def turn(self, move: Move) -> float:
        """How far a move turns the wording toward the target. It still tells when the classifier is saturated."""
        return self.lean_of(move.words) - self.lean_of(move.slot.of(self._layout.source))

    def propose(self, draft: Edits, words: list[Span], breadth: int) -> list[Move]:
        """Changes at and around `words`, most telling first, that have not been offered before."""
        wanted = dict.fromkeys(words, PER_WORD * breadth)
        phrases = self._phrases(words)
        wanted |= dict.fromkeys([*phrases, *self._gaps(words[:1])], PER_OTHER * breadth)
        target = self._layout.request.target
        rows = self._filler.log_probabilities([self._layout.blank(slot, draft, target) for slot in wanted])
        moves = [self._layout.move(slot, "", DELETION_PLAUSIBILITY) for slot in [*words, *phrases]]
        for (slot, count), row in zip(wanted.items(), rows, strict=True):
            moves += self._fills(slot, row, count)
        if breadth > 1:
            moves += self._two_words(draft, words[0])
        used = {word for edit in draft for word in edit.new.lower().split()}
        fresh = [m for m in moves if m and not clash(m.edits, draft) and not used.intersection(m.words.lower().split())]
        self._offered.update(move.edits for move in fresh)
        return fresh

    def _phrases(self, words: list[Span]) -> list[Span]:
        """Runs of neighbours among the telling words, up to three long."""
        phrases = []
        for word in words:
            last = word
            for _ in range(2):
                if (following := self._layout.neighbour(last, 1)) in words and following:
                    last = following
            if last != word:
                phrases.append(word._replace(end=last.end))
        return phrases[:2]

    def _gaps(self, words: list[Span]) -> list[Span]:
        """Before a word and before the one ahead of it, where a negation or a qualifier would go."""
        anchors = [anchor for word in words for anchor in (word, self._layout.neighbour(word, -1)) if anchor]
        return [anchor._replace(end=anchor.start) for anchor in anchors]

    def _ranked(self, slot: Span, row: torch.Tensor) -> list[tuple[str, float]]:
        old = slot.of(self._layout.source)
        lean = self._lean.clamp(-LEAN_CAP, LEAN_CAP)
        score = row + LEAN * lean + LIKENESS * self._filler.likeness(old)
        best = score.masked_fill(row < FLOOR, -torch.inf).topk(min(60, len(row))).indices.tolist()
        text = self._layout.source[slot.field]
        beside = tokens(text[max(0, slot.start - 30) : slot.start])[-2:] + tokens(text[slot.end : slot.end + 30])[:2]
        taken = {word.lower() for word in [*beside, *tokens(old)]} | self._banned
        ranked = []
        for at in best:
            word = self._filler.words[at]
            if word.lower() not in taken and row[at] >= FLOOR and (word.islower() or not old.islower()):
                taken.add(word.lower())
                ranked.append((word, float(row[at])))
        return ranked

    def _fills(self, slot: Span, row: torch.Tensor, count: int) -> list[Move | None]:
        moves = [self._layout.move(slot, word, plausibility) for word, plausibility in self._ranked(slot, row)[:40]]
        return [move for move in moves if move and move.edits not in self._offered][:count]

    def _two_words(self, draft: Edits, slot: Span) -> list[Move | None]:
        """A two-word phrase in place of one word, filled left to right."""
        layout, target = self._layout, self._layout.request.target
        row = self._filler.log_probabilities([layout.blank(slot, draft, target, "_ _")])[0]
        firsts = self._ranked(slot, row)[:2]
        rows = self._filler.log_probabilities([layout.blank(slot, draft, target, f"{word} _") for word, _ in firsts])
        return [
            layout.move(slot, f"{first} {second}", (a + b) / 2 - 1)
            for (first, a), row in zip(firsts, rows, strict=True)
            for second, b in self._ranked(slot, row)[:PER_OTHER]
            if second != first
        ]
