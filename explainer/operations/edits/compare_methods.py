from typing import Any

from pydantic import Field

from explainer.core import progress
from explainer.core.blocks import Block, Table, Text, heading, note, warning
from explainer.core.errors import ExplainerError
from explainer.core.text import listed
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.engine.workspace import Workspace
from explainer.methods.counterfactuals.method import GENERATORS, usual_method
from explainer.models.classifiers.classifier import Classifier
from explainer.operations.edits.counterfactual import CounterfactualArguments, counterfactual
from explainer.store.cache import afresh


class CompareMethodsArguments(Arguments):
    methods: list[str] = Field(
        [],
        description="Counterfactual methods. By default all that suit the model; those that need an LLM, with --llm.",
    )
    target: str | None = Field(None, description="The label to reach. By default the runner-up.")

    def check(self, classifier: Classifier) -> None:
        super().check(classifier)
        for name in self.methods:
            GENERATORS[name]

    @property
    def reads_other_rows(self) -> bool:
        """CLOSS and FitCF learn from them."""
        return True


def usual_methods(workspace: Workspace) -> list[str]:
    usable = [
        m for m in GENERATORS.all.values() if m.suits(workspace.classifier) and (workspace.llm or not m.needs_llm)
    ]
    others = [m.name for m in sorted(usable, key=lambda method: method.needs_llm) if m.name != "editor"]
    return list(dict.fromkeys([usual_method(workspace.settings), "guided", *others]))


@operation("compare_methods", "Edits", "text", ["Compare methods on row 7"], cost="slow")
def compare_methods(context: Context, arguments: CompareMethodsArguments) -> Result:
    """Run several counterfactual methods on one text, and show their edits side by side."""
    workspace, memory = context.workspace, context.memory
    arguments.check(workspace.classifier)
    names = list(dict.fromkeys(arguments.methods)) or usual_methods(workspace)
    records: dict[str, dict[str, Any]] = {}
    details, shown = list[Block](), list[str]()
    for name in names:
        stopwatch = progress.Stopwatch()
        try:
            with afresh():
                result = counterfactual(context, CounterfactualArguments(method=name, target=arguments.target))
        except ExplainerError as error:
            result = Result(data={"error": str(error)}, blocks=[warning(str(error))])
        records[name] = result.data | {"seconds": stopwatch.seconds}
        shown += memory.latest_edits if result.data.get("counterfactuals") else []
        details += [heading(name), *result.blocks]
    if all("error" in record for record in records.values()):
        raise ExplainerError(records[names[0]]["error"])
    memory.latest_edits = list(dict.fromkeys(shown))
    flipped = sum(bool(record.get("counterfactuals")) for record in records.values())
    table = Table(
        columns=["method", "flips", "words changed", "similarity", "queries", "seconds"],
        rows=[[name, *_summary(record)] for name, record in records.items()],
    )
    unasked = [name for name, method in GENERATORS.all.items() if method.needs_llm and not workspace.llm]
    if unasked and not arguments.methods:
        details.append(
            note(f"{listed(unasked)} need an LLM. Start with --llm, or name one to use a small local model.")
        )
    return Result(
        data={"methods": records},
        blocks=[Text(text=f"{flipped} of {len(names)} methods flip {context.subject}."), table, *details],
    )


def _summary(record: dict[str, Any]) -> list[str]:
    if "error" in record:
        return ["not run", "–", "–", "–", "–"]
    edit = next(iter(record["counterfactuals"]), None)
    quality = ["yes", f"{edit['words_changed']:.0%}", f"{edit['similarity']:.2f}"] if edit else ["no", "–", "–"]
    return [*quality, f"{record['queries']:,}", f"{record['seconds']:.1f}"]
