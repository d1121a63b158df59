"""Candidate changes for the guided search: replacements, insertions and deletions of words and short phrases."""

from dataclasses import replace

import torch

from explainer.counterfactuals.drafts import PER_NAT
from explainer.counterfactuals.grammar import affirmed, opposites
from explainer.counterfactuals.merit import PLAUSIBLE, Merit
from explainer.counterfactuals.negation import negating
from explainer.counterfactuals.polarity import Polarity
from explainer.counterfactuals.slots import Edits, Layout, Move, clash
from explainer.models.filler import Blank, Filler
from explainer.resources import prompt_file
from explainer.text import Span, tokens

# The filler's words are first ranked by log-probability, plus these times their polarity and likeness to the old word.
PER_LEAN = 1.8
PER_LIKENESS = 6.0
LEAST_LOG_PROBABILITY = -10.0
COMPARED = 14
ASKED_ALONE = 2
FILLS_A_WORD = 4
FILLS_A_GAP = 2
# Deletions and words that the filler cannot spell have no probability. These let them compete.
DELETION_PLAUSIBILITY = -4.0
RARE_WORD_PLAUSIBILITY = -9.0


class Proposer:
    def __init__(self, layout: Layout, filler: Filler, polarity: Polarity, merit: Merit) -> None:
        request = layout.request
        self._layout, self._filler, self._polarity, self._merit = layout, filler, polarity, merit
        # Putting the label's own name in the text would flip the judges without saying anything.
        names = {word for label in request.task.words for word in tokens(label) if word != "not"}
        self._banned = names if request.source.text_pair is None else set()
        self._rude = set(prompt_file("wording")["rude_words"].split())
        self._offered: set[Edits] = set()
        self._rows: dict[tuple[str, ...], torch.Tensor] = {}
        self.pressure = 0

    def press(self) -> None:
        """When nothing flips, give up some plausibility, and at first look again with the classifier's own words."""
        self.pressure += 1
        if self.pressure == 1:
            self._offered.clear()
            self._polarity.widen()

    def swaps(self, words: list[Span], fills: int) -> list[Move]:
        """The cheap kinds of change: a word for a word, or for the phrase that some of them make."""
        plain = self._replaceable(words)
        wanted = dict.fromkeys(plain, fills) | dict.fromkeys(self._phrases(plain)[:1], FILLS_A_GAP)
        return self._fresh((), self.negations(words) + self._fills((), wanted) + self._deletions(plain))

    def propose(self, draft: Edits, words: list[Span], breadth: int, *, longer: bool) -> list[Move]:
        """Changes at and around `words`, the most telling first. With `longer`, two-word fills too."""
        plain = self._replaceable(words)
        phrases = self._phrases(plain)
        wanted = dict.fromkeys(plain, FILLS_A_WORD * breadth)
        wanted |= dict.fromkeys([*phrases, *self._gaps(words[0])], FILLS_A_GAP * breadth)
        moves = self.negations(words) + self._deletions([*plain, *phrases]) + self._fills(draft, wanted)
        return self._fresh(draft, moves + (self._two_words(draft, plain[0]) if longer and plain else []))

    def _replaceable(self, words: list[Span]) -> list[Span]:
        """Hardly any word fits where a negator stood, so it is only taken away until that has failed."""
        return [word for word in words if self.pressure > 1 or not affirmed(word.of(self._layout.source))]

    def negations(self, words: list[Span]) -> list[Move]:
        return list({move.edits: move for word in words[::-1] for move in negating(self._layout, word)}.values())

    def _fresh(self, draft: Edits, moves: list[Move]) -> list[Move]:
        fresh = [move for move in moves if not clash(move.edits, draft)]
        self._offered.update(draft + move.edits for move in fresh)
        return fresh

    def _deletions(self, slots: list[Span]) -> list[Move]:
        return self._merit.with_fit(
            [move for slot in slots if (move := self._layout.move(slot, "", DELETION_PLAUSIBILITY))]
        )

    def _fills(self, draft: Edits, wanted: dict[Span, int]) -> list[Move]:
        """Each step reads fewer words with a dearer model: the filler, the embedder, then the classifier."""
        rows = self._read([self._layout.blank(slot, draft, self._layout.request.target) for slot in wanted])
        moves: list[Move] = []
        for (slot, count), row in zip(wanted.items(), rows, strict=True):
            unseen = [move for move in self._single_words(slot, row, draft) if draft + move.edits not in self._offered]
            moves += unseen[: max(COMPARED, ASKED_ALONE * count)]
        moves = self._best(self._merit.with_fit(moves), {slot: ASKED_ALONE * count for slot, count in wanted.items()})
        self._polarity.learn(move.words for move in moves)
        return self._best(moves, wanted)

    def _best(self, moves: list[Move], wanted: dict[Span, int]) -> list[Move]:
        """Until the classifier has read a move in place, its word's polarity stands in for the gain."""
        ranked = sorted(
            moves, key=lambda move: PER_NAT * (move.nats or 0) / 2 - self._merit(move) - self._polarity(move.words)
        )
        return [move for slot, count in wanted.items() for move in [m for m in ranked if m.slot == slot][:count]]

    def _single_words(self, slot: Span, row: torch.Tensor, draft: Edits) -> list[Move]:
        old, index = slot.of(self._layout.source), self._filler.index
        known = index.get(old, index.get(old.lower()))
        before = RARE_WORD_PLAUSIBILITY if known is None else max(float(row[known]), RARE_WORD_PLAUSIBILITY)
        others = [word for word in opposites(old) if word not in self._banned]
        fills = {word: float(row[index[word]]) for word in others if word in index} | dict(
            self._ranked(slot, row, draft)
        )
        moves = [self._layout.move(slot, word, PLAUSIBLE) for word in others if word not in index]
        for word, plausibility in fills.items():
            if move := self._layout.move(slot, word, plausibility):
                moves.append(replace(move, nats=max(before - plausibility, 0) if old else None))
        return [move for move in moves if move]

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
        score = row + PER_LEAN * self._polarity.of_vocabulary + PER_LIKENESS * self._filler.likeness(old)
        is_likely = row >= LEAST_LOG_PROBABILITY - min(self.pressure, 3)
        best = score.masked_fill(~is_likely, -torch.inf).topk(min(48, int(is_likely.sum()))).indices.tolist()
        beside = tokens(text[max(0, slot.start - 30) : slot.start])[-2:] + tokens(text[slot.end : slot.end + 30])[:2]
        used = [word for edit in draft for word in tokens(edit.new)]
        taken = {word.lower() for word in [*beside, *tokens(old), *used]} | self._banned
        # A label such as "toxic" may need them, and then nothing milder flips it.
        taken |= set() if self.pressure > 1 else self._rude
        ranked = []
        for at in best:
            word = self._filler.words[at]
            if word.lower() not in taken and (word.islower() or not old.islower()):
                taken.add(word.lower())
                ranked.append((word, float(row[at])))
        return ranked

    def _two_words(self, draft: Edits, slot: Span) -> list[Move]:
        """A two-word phrase in place of one word, filled left to right."""
        layout, target = self._layout, self._layout.request.target
        row = self._read([layout.blank(slot, draft, target, "_ _")])[0]
        firsts = self._ranked(slot, row, draft)[:2]
        rows = self._read([layout.blank(slot, draft, target, f"{word} _") for word, _ in firsts])
        moves = [
            layout.move(slot, f"{first} {second}", (a + b) / 2)
            for (first, a), row in zip(firsts, rows, strict=True)
            for second, b in self._ranked(slot, row, draft)[:FILLS_A_GAP]
            if second != first
        ]
        self._polarity.learn(move.words for move in moves if move)
        return self._merit.with_fit([move for move in moves if move])
