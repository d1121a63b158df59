"""CLOSS (Fern and Pope, arXiv 2110.11589): candidates from latent optimisation, ranked by Shapley value."""

import math
from dataclasses import dataclass

import numpy as np
import torch

from explainer.core import progress
from explainer.core.errors import ExplainerError
from explainer.core.text import Input, Span, apply_edits, counted
from explainer.methods.counterfactuals.closs.lm_head import Head, head
from explainer.methods.counterfactuals.method import EditRequest, Proposals, Substitution, generator
from explainer.methods.counterfactuals.verifier import distinct
from explainer.methods.counterfactuals.word_search.slots import Layout, Move
from explainer.models.classifiers.classifier import Embedded
from explainer.models.helpers.fluency import fluency

# The paper's K, w and b, and the authors' step size and least depth.
CANDIDATES = 30
EVALUATIONS = 5
BEAM = 15
STEP_SIZE = 0.005
LEAST_DEPTH = 3
_READ = 20

Node = frozenset[Move]


@dataclass(frozen=True)
class Place:
    word: Span
    token: int
    """The word's first token, whose state names the candidates."""
    saliency: float


@generator("closs", "budget", "ablation", needs_gradients=True, reads_corpus=True)
def closs(request: EditRequest) -> Proposals:
    network, ablation = request.classifier.network, request.options.ablation
    assert network is not None, "a classifier with gradients is a network"
    corpus = () if ablation in ("eo", "rtl") else request.corpus
    lm_head = head(network, corpus, request.settings)
    if lm_head.base is None and not corpus:
        raise ExplainerError(
            "Without a head trained on --train or --data, CLOSS needs the pretrained one. Name it with --closs-mlm."
        )
    layout, embedded = Layout(request), request.classifier.embed(request.source)
    size = sum(span is not None for span in embedded.spans)
    most = max(LEAST_DEPTH, math.ceil(request.options.budget * size))
    places = _salient_places(layout, embedded)[:most]
    if not places:
        raise ExplainerError("CLOSS replaces words, and this text has none that may change.")
    if ablation == "eo":
        ids = torch.tensor(network.encode(request.source)["input_ids"])
        steps = [lm_head.unchanged_scores(ids, [place.token for place in places], request.settings)] * CANDIDATES
    else:
        steps = _optimise(request, embedded, lm_head, places)
    candidates = [_collect(layout, lm_head, place, [step[at] for step in steps]) for at, place in enumerate(places)]
    if ablation == "sv":
        # The most salient place first, and there the candidates in the order found.
        values = {
            m: p.saliency / (1 + n) for p, moves in zip(places, candidates, strict=True) for n, m in enumerate(moves)
        }
    else:
        values = shapley_values(request, [moves for moves in candidates if moves])
    nodes = _beam_search(request, sorted(values, key=lambda move: -values[move]), len(places), size)

    def parts(node: Node) -> list[Substitution]:
        return [
            Substitution(old=m.slot.of(request.source), new=m.words, shapley=None if ablation == "sv" else values[m])
            for m in sorted(node, key=lambda move: (move.slot.field, move.slot.start))
        ]

    notes = [f"The edit budget allowed {counted(len(places), 'word')}."]
    if lm_head.trained_on:
        start = f"from {lm_head.base}'s" if lm_head.base else "from nothing, as --closs-mlm names no pretrained one"
        notes.append(f"Its head was trained on {counted(lm_head.trained_on, 'text')}, starting {start}.")
    elif ablation not in ("eo", "rtl"):
        notes.append("No data is loaded to train its head on, so the pretrained head was used.")
    substitutions = {_text(request, node): parts(node) for node in nodes}
    return Proposals(
        list(substitutions), None, notes, list(substitutions.values()), 1 + (CANDIDATES + 1) * (ablation != "eo")
    )


def _salient_places(layout: Layout, embedded: Embedded) -> list[Place]:
    embeddings = embedded.embeddings.clone().requires_grad_()
    # The log-odds' gradient is the probability's times a constant, and does not underflow when the model is sure.
    (gradient,) = torch.autograd.grad(embedded.log_odds(embeddings)[0, layout.request.target], embeddings)
    saliency = (gradient * embeddings.detach())[0].square().sum(dim=1).tolist()
    places = []
    for word in layout.words:
        if inside := [at for at, span in enumerate(embedded.spans) if span and span.overlaps(word)]:
            places.append(Place(word, inside[0], sum(saliency[at] for at in inside)))
    return sorted(places, key=lambda place: -place.saliency)


def _optimise(request: EditRequest, embedded: Embedded, lm_head: Head, places: list[Place]) -> list[torch.Tensor]:
    """The head's scores at each place, after each step that moves the embeddings toward the target."""
    is_text = torch.tensor([span is not None for span in embedded.spans])[None, :, None]
    shift = torch.zeros_like(embedded.embeddings, requires_grad=True)
    optimizer, states = torch.optim.Adam([shift], lr=STEP_SIZE), []
    for step in range(CANDIDATES + 1):
        progress.report("Optimising the embeddings", step, CANDIDATES)
        log_odds, hidden = embedded.states(embedded.embeddings + shift * is_text)
        states.append(hidden[0, [place.token for place in places]].detach())
        if step < CANDIDATES:
            cross_entropy = torch.nn.functional.softplus(-log_odds[0, request.target])
            (cross_entropy + shift.norm(dim=2).mean()).backward()
            optimizer.step()
            optimizer.zero_grad()
    return list(lm_head.scores(torch.cat(states[1:])).split(len(places)))


def _collect(layout: Layout, lm_head: Head, place: Place, steps: list[torch.Tensor]) -> list[Move]:
    """After each step, the best word that is neither the original nor already collected."""
    taken, moves = {place.word.of(layout.source).lower()}, []
    for scores in steps:
        best = (lm_head.words[at] for at in scores.topk(min(4 * CANDIDATES, len(scores))).indices.tolist())
        if word := next((word for word in best if word.lower() not in taken), None):
            taken.add(word.lower())
            moves.append(layout.move(place.word, word, 0.0))
    return [move for move in moves if move]


def shapley_values(request: EditRequest, candidates: list[list[Move]]) -> dict[Move, float]:
    """Mean gain in the target's probability over sampled coalitions with a substitution, less that without it."""
    random, moves = np.random.default_rng(request.settings.seed), [move for some in candidates for move in some]
    if not moves:
        return {}
    # Each place deals its candidates in turn, so that all are evaluated about equally often.
    decks: list[list[Move]] = [[] for _ in candidates]
    coalitions = []
    for _ in range(2 * EVALUATIONS * CANDIDATES):
        chosen = random.permutation(len(candidates))[: max(1, len(candidates) // 2)].tolist()
        for at in chosen:
            decks[at] = decks[at] or [candidates[at][n] for n in random.permutation(len(candidates[at]))]
        coalitions.append(frozenset(decks[at].pop() for at in chosen))
    progress.report("Estimating Shapley values")
    rows = request.classifier.probabilities([request.source, *(_text(request, node) for node in coalitions)])
    gains = rows[1:, request.target] - rows[0, request.target]
    values = {}
    for move in moves:
        has = np.array([move in coalition for coalition in coalitions])
        if has.any():
            values[move] = float(gains[has].mean() - (gains[~has].mean() if not has.all() else 0))
    return values


def _beam_search(request: EditRequest, ranked: list[Move], depth: int, size: int) -> list[Node]:
    """Every node scored, the smallest flips first. It ends at the first depth with enough flips."""
    beam: list[Node] = [frozenset()]
    scores: dict[Node, float] = {}
    flips: list[Node] = []
    for level in range(1, depth + 1):
        progress.report("Searching substitutions", level - 1, depth)
        children: dict[Node, None] = {}
        for node in beam:
            used = {move.slot for move in node}
            grown = (node | {move} for move in ranked if move.slot not in used)
            children |= dict.fromkeys([child for child in grown if child not in children][:BEAM])
        rows = request.classifier.probabilities([_text(request, child) for child in children])
        scores |= {child: row[request.target] - level / size for child, row in zip(children, rows, strict=True)}
        hits = [child for child, row in zip(children, rows, strict=True) if row.argmax() == request.target]
        flips += _most_fluent_first(request, sorted(hits, key=lambda node: -scores[node]))
        if len(distinct(request.source, [_text(request, node) for node in flips], request.avoid)) >= request.count:
            break
        beam = sorted((child for child in children if child not in hits), key=lambda node: -scores[node])[:BEAM]
    return flips or sorted(scores, key=lambda node: -scores[node])[:1]


def _most_fluent_first(request: EditRequest, nodes: list[Node]) -> list[Node]:
    """The paper takes the likeliest flip. Flips of one size are equally small, so the most fluent goes first."""
    settings, read = request.settings, nodes[:_READ]
    if not settings.fluency or len(read) < 2:
        return nodes
    model = fluency(settings.fluency, settings.trust_remote_code)
    scored = model.surprisal([_text(request, node).joined for node in read])
    return [read[at] for at in np.argsort([nats for nats, _ in scored], kind="stable")] + nodes[_READ:]


def _text(request: EditRequest, node: Node) -> Input:
    # One move may mend the article that another replaces.
    slots = {move.slot for move in node}
    edits = [e for move in node for e in move.edits if e.span == move.slot or e.span not in slots]
    return apply_edits(request.source, edits)
