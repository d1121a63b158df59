"""FitCF (Wang et al., arXiv 2501.00777): the classifier's attributions, and demonstrations that it has verified."""

from dataclasses import replace
from itertools import zip_longest

import numpy as np
from sklearn.cluster import KMeans

from explainer.core import progress
from explainer.core.text import Input, read_parts, word_spans
from explainer.methods.counterfactuals.method import EditRequest, Proposals, generator
from explainer.methods.counterfactuals.prompting import Editor
from explainer.models.helpers.embedder import embedder

CLUSTERS = 4
DEMONSTRATIONS = 2 * CLUSTERS
WORDS = 5
_MOST_TRIES = 3 * DEMONSTRATIONS
_CLUSTERED = 500
# Demonstrations must leave room for the text in a small model's window.
_DEMONSTRATION_CHARACTERS = 8_000

Turns = list[tuple[str, str]]


@generator("fitcf", needs_llm=True, reads_corpus=True)
def fitcf(request: EditRequest) -> Proposals:
    editor = Editor(request)
    shown, tries = _demonstrations(request)
    turns = [turn for pair in shown for turn in pair] or _examples(editor)
    note = f"The prompt held {len(shown)} verified demonstrations, from {tries} other texts tried."
    if not tries:
        note = "There are no other rows to draw demonstrations from, so this is ZeroCF. --train gives some."
    return editor.proposals(editor.samples([*turns, _ask(editor)]), note)


def _examples(editor: Editor) -> Turns:
    return [
        turn
        for example in editor.examples
        for turn in (editor.ask("fitcf", example), editor.answer(example["edit"], example))
    ]


def _ask(editor: Editor) -> tuple[str, str]:
    return editor.ask("fitcf", words=editor.telling_words(editor.request.source, editor.request.label, WORDS))


def _demonstrations(request: EditRequest) -> tuple[list[Turns], int]:
    """ZeroCF on typical texts, kept where it flips the classifier. The reply cache makes this slow only once."""
    shown: list[Turns] = []
    tries = size = 0
    for source in _typical(request):
        if len(shown) == DEMONSTRATIONS or size > _DEMONSTRATION_CHARACTERS:
            break
        progress.report("Writing demonstrations", len(shown), DEMONSTRATIONS)
        label, target = map(int, np.argsort(-request.classifier.probabilities([source])[0], kind="stable")[:2])
        unread = request.classifier.unread(source)
        words = read_parts(word_spans(source), unread)
        editor = Editor(
            replace(
                request, source=source, label=label, target=target, editable=words, frozen=unread, count=1, avoid=[]
            )
        )
        tries += 1
        with progress.quietly():
            question = _ask(editor)
            edits = editor.samples([*_examples(editor), question])
        if edits and request.classifier.labels_of(edits)[0] == target:
            shown.append([question, editor.answer(editor.own_part(edits[0]))])
            size += 2 * len(source.joined)
    return shown, tries


def _typical(request: EditRequest) -> list[Input]:
    """The texts nearest to each cluster's centre, the clusters taking turns. Never the text being explained."""
    order = np.random.default_rng(request.settings.seed).permutation(len(request.corpus))[:_CLUSTERED]
    texts = list(dict.fromkeys(request.corpus[at] for at in order))
    if not texts:
        return []
    vectors = embedder(request.settings.embedder)([text.joined for text in texts])
    clusters = KMeans(min(CLUSTERS, len(texts)), random_state=request.settings.seed % 2**32, n_init=1).fit(vectors)
    nearest = np.argsort(clusters.transform(vectors).min(axis=1), kind="stable")
    queues = [[texts[at] for at in nearest if clusters.labels_[at] == n] for n in range(CLUSTERS)]
    return [text for turn in zip_longest(*queues) for text in turn if text and text != request.source][:_MOST_TRIES]
