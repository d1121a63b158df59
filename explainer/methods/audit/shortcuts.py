"""Words that go with a label by accident. Any keyword causes some errors, so more than that is asked of a shortcut."""

import numpy as np
from scipy.stats import binom, hypergeom, poisson

from explainer.core import progress
from explainer.methods.audit.study import Finding, Study

_LEAST_ROWS, _LEAST_MENDED = 8, 3
_TYPICAL_SHARE, _TYPICAL_RATIO = 0.12, 3
_SHIFT, _FALSE_ALARMS = 3, 0.005
_WORDS_TRIED, _ROWS_TRIED = 8, 400


def shortcut(study: Study, is_trusted: np.ndarray) -> Finding | None:
    """The words are then deleted and added, and only the errors that this mends are put down to them."""
    by_label = _shifted(study, is_trusted) if len(study.train) else {}
    figures = dict.fromkeys(("deleted_in", "mended", "broken", "added_to", "mended_by_adding"), 0)
    errors, kept = list[int](), dict[int, list[str]]()
    for label, words in (_harmful(study) | by_label).items():
        progress.report(f"Trying the model without “{words[0]}”")
        has_one = _holding(study, words)
        held = np.flatnonzero(has_one[: len(study.rows)] & (study.said == label))[:_ROWS_TRIED]
        after = study.relabelled_without(held, words)
        mended = held[study.wrong[held] & (after == study.gold[held])]
        # Where the data's own rows of the label lack the word, the model misses them for that.
        in_data, in_training = (
            has_one[(study.labels == label) & own] for own in (~study.is_training, study.is_training)
        )
        is_missing = label in by_label and in_data.size and in_training.mean() > _SHIFT * in_data.mean()
        lacking = np.flatnonzero(~has_one[: len(study.rows)] & study.wrong & (study.gold == label) & bool(is_missing))
        sources = [study.rows.inputs[at] for at in lacking[:_ROWS_TRIED]]
        added = [own.with_field(own.fields[-1], " ".join([own[own.fields[-1]], *words])) for own in sources]
        found = lacking[:_ROWS_TRIED][study.classifier.labels_of(added) == label]
        if len(mended) + len(found) >= _LEAST_MENDED:
            kept[label], errors = words, [*errors, *mended, *found]
            broken = int((~study.wrong[held] & (after != label)).sum())
            counts = (len(held), len(mended), broken, len(sources), len(found))
            figures = {name: total + own for (name, total), own in zip(figures.items(), counts, strict=True)}
    if not kept:
        return None
    label, words = next(iter(kept.items()))
    has_one = _holding(study, words)
    spread = {
        name: [int((has_one & own & (study.labels == label)).sum()), int((has_one & own).sum())]
        for name, own in (("training", study.is_training), ("data", ~study.is_training))
    }
    evidence = figures | spread | {"first_words": words}
    return Finding("shortcut", list(kept), np.unique(errors), evidence, [word for own in kept.values() for word in own])


def _holding(study: Study, words: list[str]) -> np.ndarray:
    return study.stand_in.holds[:, [study.stand_in.words.index(word) for word in words]].sum(axis=1) > 0


def _shifted(study: Study, is_trusted: np.ndarray) -> dict[int, list[str]]:
    """Words typical of a label in training, which in the data are much rarer in it or much commoner outside it."""
    holds, is_training = study.stand_in.holds, study.is_training & is_trusted
    frequent = np.flatnonzero(holds.T @ is_training >= _LEAST_ROWS)
    training, data = (
        (holds[:, frequent].T @ (study.matrix * own[:, None])) for own in (is_training, ~study.is_training)
    )
    sizes, data_sizes = study.matrix[is_training].sum(axis=0), study.matrix[~study.is_training].sum(axis=0)
    rates = training / np.maximum(sizes, 1)
    elsewhere = (training.sum(axis=1, keepdims=True) - training) / np.maximum(sizes.sum() - sizes, 1)
    is_typical = (training >= _LEAST_ROWS) & (rates >= np.maximum(_TYPICAL_SHARE, _TYPICAL_RATIO * elsewhere))
    # Label by label, since the data may hold the labels in other shares.
    expected = (training + 1 / len(sizes)) / (sizes + 1) * data_sizes
    found: dict[int, list[tuple[float, str]]] = {}
    for word, label in np.argwhere(is_typical).tolist():
        outside, usual = data[word].sum() - data[word, label], expected[word].sum() - expected[word, label]
        inside, both = data[word, label], data[word, label] + training[word, label]
        chances = [poisson.sf(outside - 1, 1.5 * usual + 1)] if outside > _SHIFT * usual else []
        if _SHIFT * inside < expected[word, label]:
            chances.append(hypergeom.cdf(inside, sizes[label] + data_sizes[label], both, data_sizes[label]))
        if (chance := min(chances, default=1.0)) * is_typical.sum() < _FALSE_ALARMS:
            found.setdefault(label, []).append((chance, study.stand_in.words[frequent[word]]))
    return {label: [word for _, word in sorted(own)[:_WORDS_TRIED]] for label, own in found.items()}


def _harmful(study: Study) -> dict[int, list[str]]:
    """Words that the model would do far better without. This needs no training split."""
    holds, found = study.stand_in.holds[: len(study.rows)], dict[int, list[str]]()
    errors, said = (
        holds.T @ (study.rows.predicted * own[:, None]).astype(int) for own in (study.wrong, study.said >= 0)
    )
    surprise = binom.sf(errors - 1, said, study.wrong.mean())
    for word, label in zip(
        *np.unravel_index(np.argsort(surprise, axis=None)[:_WORDS_TRIED], surprise.shape), strict=True
    ):
        name, held = study.stand_in.words[word], np.flatnonzero(holds[:, [word]].toarray().ravel())[:_ROWS_TRIED]
        if not name or surprise[word, label] * holds.shape[1] > _FALSE_ALARMS:
            continue
        is_right = study.relabelled_without(held, [name]) == study.gold[held]
        mended, broken = (is_right & study.wrong[held]).sum(), (~is_right & ~study.wrong[held]).sum()
        if mended > _SHIFT * broken and binom.sf(mended - 1, mended + broken, 0.5) < 4 * _FALSE_ALARMS:
            found.setdefault(int(label), []).append(name)
    return found
