from explainer.answers.options import SCORE
from explainer.core.blocks import Table, note
from explainer.core.text import SOME, some_of
from explainer.core.turns import option
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.methods.attribution.method import ATTRIBUTORS


@operation("about_model", "About", "none", ["Which model is this?"])
def about_model(context: Context, _: Arguments) -> Result:
    """Describe the classifier: its kind, labels, size and window."""
    workspace, classifier = context.workspace, context.workspace.classifier
    usable = [m.title for m in ATTRIBUTORS.all.values() if classifier.has_gradients or not m.needs_gradients]
    facts = {
        "model": classifier.name,
        "kind": classifier.kind,
        "labels": some_of(classifier.labels) if len(classifier.labels) > SOME else ", ".join(classifier.labels),
        "labels a text": "any number" if classifier.multi_label else "one",
        **({"task": workspace.settings.task} if workspace.settings.task else {}),
        **classifier.facts(),
        "attribution methods": ", ".join(usable),
        "judges on": ", ".join(context.memory.judges_on) or "none",
    }
    table = Table(columns=["", ""], rows=[[name, value] for name, value in facts.items()])
    return Result(
        data=facts | {"labels": list(classifier.labels)},
        blocks=[table, note("How and on what it was trained is not in its weights; its model card may say.")],
        options=[SCORE, option("Describe the data", "about_data")],
    )
