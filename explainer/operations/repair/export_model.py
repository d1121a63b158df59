from pathlib import Path
from typing import Literal
from zipfile import ZipFile

from pydantic import Field

from explainer.answers.files import destination
from explainer.answers.training.tuning import training_file
from explainer.core import progress
from explainer.core.blocks import File, Text
from explainer.core.errors import ExplainerError
from explainer.core.turns import option
from explainer.engine.models import copies
from explainer.engine.operation import Arguments, Context, operation
from explainer.engine.result import Result
from explainer.store.files import writing_whole


class ExportModelArguments(Arguments):
    what: Literal["model", "data"] = Field("model", description="The copy as a .zip, or the rows that it was tuned on.")
    out: str | None = Field(None, description="A new file to write. By default one in your data folder.")


@operation("export_model", "Repair", "none", ["Download the model"], cost="changes", is_finding=False)
def export_model(context: Context, arguments: ExportModelArguments) -> Result:
    """Hand over the fine-tuned copy, which --model loads as it is, or the rows that it was tuned on."""
    workspace = context.workspace
    folders = copies(workspace, context.memory)
    if not folders or (context.model and workspace.model_name not in folders):
        raise ExplainerError(
            "Only a copy that was fine-tuned here can be downloaded. “Learn from rows 3 to 9” makes one."
        )
    folder = Path(workspace.model_name if workspace.model_name in folders else folders[-1])
    if arguments.what == "data":
        if not training_file(folder).is_file():
            raise ExplainerError("The rows that this copy was tuned on were not kept.")
        path = destination(workspace, arguments.out, "training", ".csv")
        with writing_whole(path) as file:
            file.write(training_file(folder).read_bytes())
        lead = f"These are the rows that {folder.name} was fine-tuned on."
    else:
        path = destination(workspace, arguments.out, "tuned", ".zip")
        progress.report("Packing the model")
        with writing_whole(path) as file, ZipFile(file, "w") as archive:
            for part in sorted(folder.iterdir()):
                archive.write(part, part.name)
        lead = f"The copy is packed ({path.stat().st_size / 1e6:,.0f} MB). `explainer --model {path.name}` loads it. "
        lead += "Unpacked, it is a Hugging Face checkpoint."
    return Result(
        data={"path": str(path)},
        blocks=[Text(text=lead), File(path=str(path))],
        is_aside=True,
        options=[option("Download the training data", "export_model", what="data")] * (arguments.what == "model"),
    )
