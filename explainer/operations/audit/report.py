from pydantic import Field

from explainer.answers.files import destination
from explainer.answers.report import sections
from explainer.answers.report.replay import replay
from explainer.core.blocks import File, Text
from explainer.core.errors import ExplainerError
from explainer.core.text import counted
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.store.files import write_whole


class ReportArguments(Arguments):
    out: str | None = Field(None, description="A new .html file to write. By default one in your data folder.")


@operation("report", "Audit", "none", ["Write the report"], cost="changes", is_finding=False)
def report(context: Context, arguments: ReportArguments) -> Result:
    """Write one HTML file for a reviewer: the pinned findings, or all if none is pinned, and how to reproduce them."""
    if arguments.out and not arguments.out.lower().endswith((".html", ".htm")):
        raise ExplainerError("The report is HTML, so its name must end in .html. A browser prints it to PDF.")
    path, answers = (
        destination(context.workspace, arguments.out, "report", ".html"),
        sections.findings(context.turns),
    )
    pinned = [turn for turn in answers if turn.uid in context.memory.pinned]
    chosen = pinned or answers
    command, gaps = replay(context, chosen)
    write_whole(path, sections.document(context, chosen, command, remarks=gaps).encode())
    lead = (
        f"The report holds {counted(len(pinned), 'pinned finding')}."
        if pinned
        else f"Nothing is pinned, so the report holds all {counted(len(chosen), 'answer')}."
    )
    return Result(
        data={"path": str(path), "findings": len(chosen)}, blocks=[Text(text=lead), File(path=str(path))], is_aside=True
    )
