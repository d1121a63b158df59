"""Polyjuice as a counterfactual method: its edits know no label, so those that happen to flip are kept."""

from dataclasses import replace

from explainer.core.text import Input
from explainer.methods.counterfactuals.method import EditRequest, Proposals, generator
from explainer.methods.counterfactuals.polyjuice.pipeline import DEFAULT_CODES, perturb


@generator("polyjuice", "code", "backend")
def polyjuice(request: EditRequest) -> Proposals:
    misses: list[Input] = []

    def flips(texts: list[Input]) -> list[Input]:
        labels = request.classifier.labels_of(texts)
        misses.extend(text for text, label in zip(texts, labels, strict=True) if label != request.target)
        return [text for text, label in zip(texts, labels, strict=True) if label == request.target]

    code = request.options.code
    found = perturb(
        replace(request, target=request.label),
        [code] if code else DEFAULT_CODES,
        breadth=2 if request.options.backend == "local" else 1,
        wanted=flips,
    )
    notes = [f"Flips dropped by the fluency filter: {found.disfluent}."] if found.disfluent else []
    return Proposals([*(edit.text for edit in found.edits), *misses], found.author, notes + found.notes)
