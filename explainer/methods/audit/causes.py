"""Why a model errs. Each test sets the training split against the data, so that what is merely hard is not blamed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
from scipy.stats import binom, hypergeom
from sklearn.metrics import roc_auc_score

from explainer.methods.audit.shortcuts import shortcut
from explainer.methods.audit.study import Finding, Study

_LEAST_ERRORS = 3
_CLEAR_LEAD = 0.1
"""By how much the stand-in must prefer another label before a row counts as doubted."""
_IN_ONE_LABEL, _SCATTERED = (0.12, 0.01), (0.035, 0.001)
"""By what share the training labels must be doubted more, and at what level. A small share needs firmer evidence."""
_UNLIKELY = 1e-4
_VERY_FEW, _FEW = 0.2, 0.4
"""Of the other labels' usual number of training rows."""
_INSEPARABLE, _BLURRED, _CONFUSED_SHARE = 0.7, 0.97, 0.07
_PAIRS_TRIED = 30


def findings(study: Study) -> list[Finding]:
    """Clear causes first, and then by their errors. An error is put down to one cause only."""
    overlaps = list(_overlaps(study))
    same = [one for one in overlaps if one.is_clear]
    noise = list(_label_noise(study, [one.labels for one in same])) if len(study.train) else []
    is_trusted = np.ones(len(study.labels), dtype=bool)
    for one in noise:
        is_trusted[len(study.rows) + one.suspects] = False
    scarce = list(_too_few(study)) if len(study.train) else []
    found, is_open = [], study.wrong.copy()
    for one in [*filter(None, [shortcut(study, is_trusted)]), *same, *noise, *scarce, *overlaps[len(same) :]]:
        errors = one.errors[is_open[one.errors]]
        if len(errors) >= max(_LEAST_ERRORS, len(one.errors) / 3) or (len(one.suspects) and len(errors) > 1):
            found.append(replace(one, errors=errors))
            is_open[errors] = False
    return sorted(found, key=lambda one: (not one.is_clear, -len(one.errors)))


def separability(study: Study, first: int, second: int) -> float | None:
    """How often the stand-in tells a row of one label from a row of the other. A coin would give a half."""
    is_own = np.isin(study.labels, (first, second))
    if min((study.labels == first).sum(), (study.labels == second).sum()) < 10:
        return None
    lead = study.opinion[is_own, first] - study.opinion[is_own, second]
    return max(0.5, float(roc_auc_score(study.labels[is_own] == first, lead)))


def _overlaps(study: Study) -> list[Finding]:
    """Merging a task's only two labels would mend nothing."""
    found = []
    for pair in study.confused_pairs(study.wrong)[:_PAIRS_TRIED] if study.matrix.shape[1] > 2 else ():
        errors, apart = np.flatnonzero(study.between(*pair)), separability(study, *pair)
        if apart is None or len(errors) < _CONFUSED_SHARE * np.isin(study.gold, pair).sum():
            continue
        # A stand-in that tells no labels apart says nothing of these two.
        others = [
            own for other in islice(set(study.labels) - {*pair}, 10) if (own := separability(study, pair[0], other))
        ]
        if apart < _BLURRED and others and 1 - apart > 3 * (1 - np.median(others)):
            figures = {"separability": apart, "usual": float(np.median(others))}
            found.append(Finding("overlap", list(pair), errors, figures, is_clear=apart < _INSEPARABLE))
    return sorted(found, key=lambda one: not one.is_clear)


def _doubted(study: Study, scores: np.ndarray) -> np.ndarray:
    return scores.max(axis=1) - scores[np.arange(len(scores)), study.labels] > _CLEAR_LEAD


def _exceeds(is_doubted: np.ndarray, training: np.ndarray, data: np.ndarray, by: float, level: float) -> bool:
    """Whether training labels are doubted more than the data's, which show what the stand-in gets wrong anyway."""
    (hits, size), (usual_hits, usual_size) = ((int(is_doubted[own].sum()), int(own.sum())) for own in (training, data))
    usual = (usual_hits + 1) / (usual_size + 2)
    is_more = size > 0 and hits / size - usual >= by and binom.sf(hits - 1, size, usual) < _UNLIKELY
    return bool(is_more and hypergeom.sf(hits - 1, size + usual_size, hits + usual_hits, size) < level)


def _label_noise(study: Study, same: list[list[int]]) -> Iterator[Finding]:
    is_training, reads, is_doubted = study.is_training, study.opinion.argmax(axis=1), _doubted(study, study.opinion)
    is_open = ~np.any([np.isin(study.labels, pair) & np.isin(reads, pair) for pair in same] or [reads < 0], axis=0)
    # Where a label is scarce in training, most of the training rows that look like it rightly have another.
    is_open &= ~np.isin(reads, np.flatnonzero(study.training_counts < _VERY_FEW * np.median(study.training_counts)))
    is_scattered = _exceeds(is_doubted, is_open & is_training, is_open & ~is_training, *_SCATTERED)

    def is_lost(label: int) -> bool:
        """To other labels at large, or to the one that takes most of them."""
        own = is_open & (reads == label)
        taker = np.bincount(study.labels[own & is_training & is_doubted], minlength=1).argmax()
        kinds = (is_doubted, is_doubted & (study.labels == taker))
        return any(_exceeds(kind, own & is_training, own & ~is_training, *_IN_ONE_LABEL) for kind in kinds)

    lost = list(filter(is_lost, range(study.matrix.shape[1])))
    if not (lost or is_scattered):
        return
    is_spared = is_open & ~np.isin(reads, lost)
    if is_scattered and _exceeds(is_doubted, is_spared & is_training, is_spared & ~is_training, *_SCATTERED):
        lost = list(range(study.matrix.shape[1]))
    lost = lost or list(range(study.matrix.shape[1]))
    # Without the rows that it doubted at first, it sees more of them.
    again = study.stand_in.scores(study.matrix, study.weights * ~(is_doubted & is_training & np.isin(reads, lost)))
    is_read_so = np.isin(again.argmax(axis=1), lost)
    is_suspect = _doubted(study, again) & is_training & is_read_so & is_open
    suspects = np.flatnonzero(is_suspect)
    suspects = suspects[np.argsort(again[suspects, study.labels[suspects]] - again[suspects].max(axis=1))]
    is_mended = study.would_be_right(is_training & ~is_suspect) & study.wrong & np.isin(study.gold, lost)
    is_everywhere = len(lost) == study.matrix.shape[1]
    is_mended &= ~study.is_learnable if is_everywhere else True
    given = np.bincount(study.labels[suspects], minlength=study.matrix.shape[1])
    labels = list(dict.fromkeys([*lost, *np.flatnonzero(given >= len(suspects) / (5 * len(lost))).tolist()]))
    shares = [float(is_doubted[np.isin(reads, lost) & own].mean()) for own in (is_training, ~is_training)]
    figures = {"doubted_in_training": shares[0], "doubted_in_data": shares[1], "read_as": [] if is_everywhere else lost}
    figures["likelier"] = again[suspects].argmax(axis=1).tolist()
    yield Finding("label_noise", labels, np.flatnonzero(is_mended), figures, suspects=suspects - len(study.rows))


def _too_few(study: Study) -> Iterator[Finding]:
    counts, is_right = study.training_counts, study.opinion[: len(study.rows)].argmax(axis=1) == study.gold
    kinds: dict[bool, list[int]] = {True: [], False: []}
    for label in np.unique(study.gold).tolist():
        own, usual = study.gold == label, np.median(np.delete(counts, label))
        missed, elsewhere = study.wrong[own].sum(), study.wrong[~own].mean() if (~own).any() else 1
        is_weak = (
            missed >= max(_LEAST_ERRORS, 2 * elsewhere * own.sum())
            and binom.sf(missed - 1, own.sum(), elsewhere) < 0.01
        )
        if counts[label] < _FEW * usual and is_weak:
            kinds[bool(counts[label] < _VERY_FEW * usual)].append(label)
    for is_clear, labels in kinds.items():
        if len(errors := np.flatnonzero(study.wrong & np.isin(study.gold, labels))):
            figures = {"usual": int(np.median(np.delete(counts, labels))), "with_more": int(is_right[errors].sum())}
            figures |= {"as_it_is": int(study.is_learnable[errors].sum()), "tried": len(errors)}
            yield Finding("too_few", labels, errors, figures, is_clear=is_clear)
