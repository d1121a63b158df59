from collections import Counter
from typing import Any, Literal

from pydantic import Field

from explainer.answers import reasons
from explainer.answers.display import pieces, predicted_labels, prediction, unread_json, unread_warning
from explainer.answers.options import FLIP
from explainer.answers.verdicts import judges_offer
from explainer.core.blocks import Bar, Bars, Block, Highlights, Text, note, warning
from explainer.core.errors import ExplainerError
from explainer.core.resources import prompt_file
from explainer.core.text import Span, counted, is_content_word, listed, percent, shortened
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.attribution.evidence import evidence
from explainer.methods.attribution.explain import Attribution, choose, explain
from explainer.models.classifiers.classifier import Classifier

_CHECKED = {"word": 3, "sentence": 1}

Scored = list[tuple[Span, float]]


class AttributeArguments(Arguments):
    method: str = Field(
        "auto",
        description="auto, both_ends, greedy_deletion, occlusion, integrated_gradients, gradient_x_input, lime, shap "
        "or attention.",
    )
    versus: str | None = Field(None, description="A second method to show beside the first.")
    top: int = Field(5, ge=1, le=1000, description="How many words to list.")
    target: str | None = Field(None, description="The label to explain. By default the predicted one.")
    against: str | None = Field(None, description="The label to weigh it against. By default all the others.")
    level: Literal["word", "sentence"] = Field("word", description="Score words or sentences.")
    order: Literal["most", "least"] = Field("most", description="List the words that matter most, or least.")

    def check(self, classifier: Classifier) -> None:
        super().check(classifier)
        if self.against:
            classifier.label_index(self.against)
        for method in filter(None, (self.method, self.versus)):
            choose(classifier, method, 1)


@operation("attribute", "Why", "text", ["Why this label for row 3?"])
def attribute(context: Context, arguments: AttributeArguments) -> Result:
    """Show which words or sentences of one text its label rests on."""
    classifier, source = context.workspace.classifier, context.source
    predicted = prediction(classifier, source)[0]
    label = classifier.label_index(arguments.target) if arguments.target else predicted
    against = classifier.label_index(arguments.against) if arguments.against else None
    if against == label:
        raise ExplainerError(f"{classifier.labels[label]} cannot be weighed against itself. Name two labels.")
    runs = [
        explain(classifier, source, label, context.workspace.settings, method, arguments.level, against=against)
        for method in filter(None, (arguments.method, arguments.versus))
    ]
    name = classifier.labels[label]
    lead, summary = predicted_labels(classifier, context.subject), {}
    # Attention has no sign, so it gives no reasons.
    evidences = [None if run.method.name == "attention" else evidence(run) for run in runs]
    is_raw = arguments.order == "least" or arguments.level != "word"
    shown = [own.scored if own and not is_raw else run.scored for run, own in zip(runs, evidences, strict=True)]
    if found := evidences[0]:
        plainly, summary = reasons.opening(runs[0], found, context.subject), reasons.as_json(runs[0], found)
        lead = plainly if label == predicted and not classifier.multi_label else f"{plainly} {lead}"
    panes = {run.method.title: pieces(source, own, run.request.unread) for run, own in zip(runs, shown, strict=True)}
    blocks: list[Block] = [Text(text=lead), Highlights(label=name, panes=panes), *unread_warning(classifier, source)]
    if len(runs) > 1 and (doubt := reasons.disagreement(*runs)):
        blocks.insert(1, warning(doubt))
    records = []
    for run, own in zip(runs, shown, strict=True):
        check, sentence = deletion_check(run, arguments.level)
        blocks += [*[_bars(run, own, name, arguments, context.skip)] * bool(own), Text(text=sentence)]
        blocks += [note(run.scores.caveat)] if run.scores.caveat else []
        records.append(_record(run) | {"check": check})
    data = {"label": classifier.labels[predicted], "target": name, "level": arguments.level, **records[0], **summary}
    data |= {} if against is None else {"against": classifier.labels[against]}
    other = "SHAP" if runs[0].method.name != "shap" else "LIME"
    return Result(
        data=data | ({"versus": records[1]} if len(records) > 1 else {}) | unread_json(classifier, source),
        blocks=blocks,
        next_skip=end if (end := context.skip + arguments.top) < len(shown[0]) else None,
        options=[
            FLIP,
            option(f"Same with {other}", "attribute", **arguments.given | {"method": other.lower(), "versus": None}),
            *judges_offer(context.memory),
        ],
        meaning=_meaning(runs[0], shown[0], name),
        trust=f"The scores are estimates by {runs[0].method.title}, and other methods may differ. As a check, "
        "the model "
        f"was run again with the strongest deleted. {deletion_check(runs[0], arguments.level)[1]} This shows what the "
        "model went by, not whether its label is right.",
    )


def _meaning(run: Attribution, scored: Scored, label: str) -> str:
    if run.method.name == "attention" or not scored:
        return prompt_file("glossary")["attention"]["means"] * bool(scored)
    span, score = max(scored, key=lambda pair: abs(pair[1]))
    return (
        "Each number says how hard that part of the text pushes the model. A plus, in blue, pushes toward "
        f"{label}, and "
        f"a minus, in orange, away from it. The hardest push is “{shortened(span.of(run.request.source), 60)}”, at "
        f"{score:+.2f}. The numbers are not percentages: compare them only with each other."
    )


def deletion_check(run: Attribution, level: str = "word") -> tuple[dict[str, Any] | None, str]:
    """Delete the strongest supporters, ask the model again, and say what happened."""
    request = run.request
    name = request.classifier.labels[request.label]
    spans = run.supporters(_CHECKED[level])
    # Deleting "the" or a comma beside them would test the grammar more than the reasons.
    spans[1:] = [span for span in spans[1:] if level != "word" or is_content_word(span.of(request.source))]
    if not spans:
        return None, f"By {run.method.title}, no single {level} supports {name}."
    before, after = run.probability_without([]), run.probability_without(spans)
    words = [span.of(request.source) for span in spans]
    change = f"{'falls' if after < before else 'rises'} from {percent(before)} to {percent(after)}"
    if percent(before) == percent(after):
        change = f"stays at {percent(after)}, so the label does not rest on {'them' if len(words) > 1 else 'it'} alone"
    counts = Counter(shortened(word, 80) for word in words)
    gone = listed([f"“{word}”" + f" ({count} times)" * (count > 1) for word, count in counts.items()])
    sentence = f"Without {gone}, {name} {change}."
    return {"removed": words, "before": before, "after": after}, sentence


def _bars(run: Attribution, scored: Scored, label: str, arguments: AttributeArguments, skip: int) -> Bars:
    ranked = sorted(scored, key=lambda pair: abs(pair[1]), reverse=arguments.order == "most")[
        skip : skip + arguments.top
    ]
    bars = [
        Bar(name=shortened(span.of(run.request.source), 60), value=score, shown=f"{score:+.2f}")
        for span, score in ranked
    ]
    is_joined = any(span not in run.request.units for span, _ in ranked)
    size = "strongest" if arguments.order == "most" else "weakest"
    amount = counted(len(bars), f"{size} {'part' if is_joined else arguments.level}")
    rival = "against" if run.request.against is None else f"for {run.request.classifier.labels[run.request.against]}"
    sign = "" if run.method.name == "attention" else f" (+ for {label}, − {rival})"
    return Bars(
        title=f"The {'next ' * bool(skip)}{amount} by {run.method.title}{sign}",
        bars=bars,
    )


def _record(run: Attribution) -> dict[str, Any]:
    source = run.request.source
    words = [
        {"text": span.of(source), "start": span.start, "end": span.end, "score": score}
        | ({} if source.text_pair is None else {"field": span.field})
        for span, score in run.scored
    ]
    gap = {} if run.scores.gap is None else {"gap": run.scores.gap}
    return {"method": run.method.name, "baseline": run.scores.baseline, "words": words, **gap}
