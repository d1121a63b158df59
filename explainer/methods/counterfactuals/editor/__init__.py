"""The default method: a small trained model rewrites the text, and a critic chooses among its rewrites."""

from dataclasses import replace

from explainer.core.errors import ExplainerError
from explainer.core.settings import DEFAULT_EDITOR, Settings
from explainer.methods.counterfactuals.editor.loop import Loop
from explainer.methods.counterfactuals.editor.writers import LLMWriter, LocalWriter, Writer
from explainer.methods.counterfactuals.guided import guided
from explainer.methods.counterfactuals.method import GENERATORS, EditRequest, Proposals, generator
from explainer.models.helpers.languages import is_english

_PIECEMEAL = (
    "This text was edited a sentence at a time, to turn its whole meaning. A smaller edit may flip the model too, "
    "and some sentences may no longer fit together."
)
_NOT_OF_THAT_KIND = "The editor found no edit of that kind, so this answer comes from Polyjuice's method."
_ONLY_ENGLISH = (
    "The editor writes only English, and this text seems to be in another language. A model that knows it can edit it: "
    "name one with --llm or --editor, or give --language for a rougher word search."
)


@generator("editor", "code")
def editor(request: EditRequest) -> Proposals:
    settings = request.settings
    if not settings.llm and not settings.editor:
        return _word_search(request)
    if not request.task.has_names and not request.typical(request.target):
        return _word_search(request, "The editor needs the labels' names. Give them with --labels.")
    if (
        not settings.llm
        and settings.editor == DEFAULT_EDITOR
        and not is_english(request.source.prose, request.settings)
    ):
        if settings.filler == Settings().filler:
            return Proposals([], notes=[_ONLY_ENGLISH], is_makeshift=True)
        return _word_search(request, "The editor writes only English.")
    try:
        writer = _writer(request)
        texts = (loop := Loop(request, writer)).run()
    except ExplainerError as error:
        return replace(_word_search(request, f"The editor is not available. {error}"), is_makeshift=True)
    if request.options.code and not (request.margins(texts) > 0).any():
        found = GENERATORS["polyjuice"].propose(request)
        return replace(found, notes=[_NOT_OF_THAT_KIND, *found.notes], method="polyjuice")
    notes = [*writer.notes, *([_PIECEMEAL] if texts and loop.is_piecemeal else [])]
    return Proposals(texts, notes=notes, writer=settings.llm or settings.editor, is_makeshift=loop.lost_critic)


def _writer(request: EditRequest) -> Writer:
    settings = request.settings
    if settings.llm or settings.editor != DEFAULT_EDITOR:
        own = settings if settings.llm else replace(settings, llm=f"huggingface:{settings.editor}", llm_url=None)
        return LLMWriter(replace(request, settings=own))
    return LocalWriter(request)


def _word_search(request: EditRequest, reason: str | None = None) -> Proposals:
    if request.options.code:
        raise ExplainerError(f"{reason or 'No editor is set.'} A control code needs the editor, or polyjuice.")
    found = guided(request)
    notes = [f"{reason} This answer comes from the word search, whose edits read less well."] if reason else []
    return replace(found, notes=notes + found.notes, method="guided")
