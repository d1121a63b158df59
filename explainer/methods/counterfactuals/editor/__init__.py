"""The default method: a language model rewrites the phrases that attribution points at."""

from dataclasses import replace

from explainer.core.errors import ExplainerError
from explainer.methods.counterfactuals.editor.lessons import typical_words
from explainer.methods.counterfactuals.editor.loop import Loop
from explainer.methods.counterfactuals.editor.ranking import Grade
from explainer.methods.counterfactuals.editor.writers import LLMWriter, LocalWriter, Writer
from explainer.methods.counterfactuals.guided import guided
from explainer.methods.counterfactuals.method import EditRequest, Proposals, generator
from explainer.models.llm.client import LLMFailure

_PIECEMEAL = (
    "This text was edited a sentence at a time, to turn its whole meaning. A smaller edit may flip the model too, "
    "and some sentences may no longer fit together."
)


@generator("editor", "code")
def editor(request: EditRequest) -> Proposals:
    settings = request.settings
    if not settings.llm and not settings.editor:
        return _word_search(request)
    if not request.task.has_names and not typical_words(request):
        return _word_search(request, "The editor needs the labels' names, or rows that have them.")
    try:
        writer: Writer = LLMWriter(request) if settings.llm else LocalWriter(request, str(settings.editor))
    except ExplainerError as error:
        return replace(_word_search(request, f"The editor is not available. {error}"), is_makeshift=True)
    loop = Loop(request, writer)
    try:
        texts = loop.run()
    except LLMFailure as error:
        return replace(_word_search(request, str(error)), is_makeshift=True)
    found = loop.assessor.steering.proposals(texts)
    weak = [text for text in texts if loop.grade(text) < Grade.MEANT]
    notes = [*found.notes, *writer.notes, *([_PIECEMEAL] if texts and loop.is_piecemeal else [])]
    return replace(found, notes=notes, writer=writer.name, weak=weak)


def _word_search(request: EditRequest, reason: str | None = None) -> Proposals:
    if request.options.code:
        raise ExplainerError(f"{reason or 'No editor is set.'} A control code needs the editor, or polyjuice.")
    found = guided(request)
    notes = [f"{reason} This answer comes from the word search, whose edits read less well."] if reason else []
    return replace(found, notes=notes + found.notes, method="guided")
