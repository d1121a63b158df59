"""Edits that aim to keep the meaning: near-synonyms, and for attacks also slips of the keyboard."""

import numpy as np
import torch

from explainer.core import progress
from explainer.core.text import Edit, Input, Span, apply_edits
from explainer.methods.counterfactuals.method import EditRequest, Proposals
from explainer.methods.counterfactuals.word_search.probes import Probes
from explainer.methods.counterfactuals.word_search.slots import Edits, Layout, Move, clash
from explainer.methods.english.lexicon import leaning
from explainer.models.helpers.embedder import embedder
from explainer.models.helpers.filler import filler

_WORDS = 6
_SYNONYMS = 4
_ROUNDS = 4
_JUDGED = 6
_MIN_LOG_PROBABILITY = -10.0
_MIN_WORD_SIMILARITY = 0.55
_MAX_FLUENCY_COST = 5.0
_KEPT = 0.6


def _synonyms(layout: Layout, draft: Edits, words: list[Span], rival: int) -> list[Move]:
    """Words that fit the place, mean about the same, and lean no further toward the rival label."""
    request = layout.request
    model = filler(request.settings, request.source)
    lean = leaning(model, request.task, rival, request.label, request.source.text_pair is not None)
    rows = model.log_probabilities([layout.blank(word, draft, request.label) for word in words])
    moves = []
    for word, row in zip(words, rows, strict=True):
        old = word.of(request.source).lower()
        own_lean = float(lean[model.index[old]]) if old in model.index else 0.0
        unfit = (row < _MIN_LOG_PROBABILITY) | (lean > max(own_lean, 0) + 0.5)
        scores = (row + 15 * model.likeness(old)).masked_fill(unfit, -torch.inf)
        best = [at for at in scores.topk(min(24, len(row))).indices.tolist() if not unfit[at]]
        # A shared stem marks another form of the same word, which breaks the grammar.
        fills = {model.words[at]: float(row[at]) for at in best if model.words[at].islower()}
        fills = {new: score for new, score in fills.items() if new[:4] != old[:4] and not old.startswith(new)}
        vectors = embedder(request.settings.embedder)([old, *fills])
        close = [
            new for new, vector in zip(fills, vectors[1:], strict=True) if vector @ vectors[0] >= _MIN_WORD_SIMILARITY
        ]
        moves += [layout.move(word, new, fills[new]) for new in close[:_SYNONYMS]]
    return [move for move in moves if move and not clash(move.edits, draft)]


def _typos(source: Input, word: Span) -> list[Move]:
    old, middle = word.of(source), (word.end - word.start) // 2
    if len(old) < 5 or not old.isalpha():
        return []
    swapped = old[: middle - 1] + old[middle] + old[middle - 1] + old[middle + 1 :]
    slips = {swapped, old[:middle] + old[middle + 1 :]} - {old}
    return [Move(word, (Edit(word, slip),), 1, 0.0) for slip in sorted(slips)]


def _fluent(probes: Probes, draft: Edits, moves: list[Move]) -> list[Move]:
    costs = probes.fluency_costs(draft, moves)
    return [
        move
        for cost, move in sorted(zip(costs, moves, strict=True), key=lambda pair: pair[0])
        if cost <= _MAX_FLUENCY_COST
    ]


def attack(request: EditRequest) -> Proposals:
    """Greedy rewording toward the target, while the steering model still reads the present label."""
    layout = Layout(request)
    probes = Probes(request, layout)
    draft: Edits = ()
    found: list[Input] = []
    for number in range(1, _ROUNDS + 1):
        progress.report(f"Rewording, round {number}")
        free = [word for word in layout.content_words if not clash([Edit(word, "")], draft)]
        words = [free[i] for i in np.argsort(-probes.pulls(draft, free), kind="stable")[:_WORDS]]
        if not words:
            break
        moves = _fluent(probes, draft, _synonyms(layout, draft, words, request.target))
        moves += [move for word in words for move in _typos(request.source, word)]
        gains = probes.gains(draft, moves)
        moves = [moves[i] for i in np.argsort(-gains, kind="stable")[:_JUDGED] if gains[i] > 0]
        texts = [apply_edits(request.source, draft + move.edits) for move in moves]
        kept = [i for i, belief in enumerate(probes.steering.beliefs(texts, request.label)) if belief >= _KEPT]
        if not kept:
            break
        found += [texts[i] for i in kept]
        flips = [text for text, margin in zip(found, request.margins(found), strict=True) if margin > 0]
        if len(set(flips) - set(request.avoid)) >= request.count:
            break
        draft += moves[kept[0]].edits
    return probes.steering.proposals(found)


def vary(request: EditRequest) -> Proposals:
    """Variants with a word reworded. The request's target is the present label."""
    layout = Layout(request)
    probes = Probes(request, layout)
    progress.report("Rewording")
    wanted = request.count + len(request.avoid)
    longest = sorted(layout.content_words, key=lambda word: word.start - word.end)[: _WORDS + wanted]
    rival = int(np.argsort(-request.classifier.probabilities([request.source])[0])[1])
    moves = _fluent(probes, (), _synonyms(layout, (), longest, rival)) if longest else []
    # Each word's best fill comes first, so that the variants differ in where they change the text.
    ranks = [sum(other.slot == move.slot for other in moves[:at]) for at, move in enumerate(moves)]
    ordered = [moves[at] for at in np.argsort(ranks, kind="stable")][: 2 * wanted + 2]
    texts = [apply_edits(request.source, move.edits) for move in ordered]
    source_belief, *beliefs = probes.steering.beliefs([request.source, *texts])
    kept = [text for text, belief in zip(texts, beliefs, strict=True) if belief >= min(_KEPT, source_belief - 0.1)]
    return probes.steering.proposals(kept)
