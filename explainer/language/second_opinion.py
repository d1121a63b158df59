"""Checking the rules' reading of a turn against the network's, and asking when neither is clearly ahead."""

from explainer.core.errors import ExplainerError
from explainer.core.text import listed, quoted
from explainer.language import replies
from explainer.language.reader.candidates import Candidate, candidates
from explainer.language.reader.reader import Reader, trained
from explainer.language.reader.situation import Situation
from explainer.language.reader.spans import Kind, Spans
from explainer.language.request import Reading, Request
from explainer.language.rivals import rivals, with_all_rows
from explainer.language.scan import QUOTE, Scan
from explainer.language.slots import fill

# A higher bar misreads a little less, but asks back about plain questions.
SURE = 0.8
_WORTH_OFFERING = 0.01
_OPTIONS = 3
_NAMES_LISTED = 12
_UNSURE = "I am not sure what you mean."
# These write files, load models or change labels, so the network's word alone does not start them.
_CHANGING = {"relabel", "learn", "unlearn", "add_model", "export", "export_model", "export_table", "save_cases"}


def ranked_readings(first: Reading, spans: Spans, situation: Situation) -> list[Candidate] | None:
    """None for a turn that the network has nothing to say about."""
    is_small_talk = first.reply is not None and first.pending is None
    starts_afresh = any(request.operation == "reset" for request in first.requests[:-1])
    is_untaught = starts_afresh or any(_is_untaught(request, spans) for request in first.requests)
    # The network reads the vectors of one embedder, and those of another would be noise to it.
    if (
        is_small_talk
        or is_untaught
        or len(spans.tokens) < 2
        or spans.workspace.settings.embedder != trained()[1].embedder
    ):
        return None
    answer = first.requests if first.pending is None else [] if first.status == "declined" else None
    offers: list[list[Request]] = []
    if (pending := first.pending) and answer is None:
        clause = [token for token in spans.tokens if token.start >= spans.question.find(pending.question)]
        filled = [fill(spans.question, clause, name, spans.workspace).requests for name in pending.options]
        offers = [[*pending.requests, *requests] for requests in filled] or [pending.requests]
    return candidates(Reader(spans, situation), answer, first.certainty, offers)


def _is_untaught(request: Request, spans: Spans) -> bool:
    """What the network's lessons hardly hold, so that its doubt would mean nothing."""
    args, conditions = request.args, request.filter.conditions if request.filter else []
    ids = (request.filter and request.filter.named_ids) or []
    is_said = [spans.find("id", one) is not None for one in ids[:_NAMES_LISTED]]
    mixes_ids_and_ranges = 2 < sum(is_said) < len(is_said)
    loads_a_model = any(token.word == QUOTE and token.value == args.get("other") for token in spans.tokens)
    has_rare_argument = "blanks" in args or args.get("before") == "" or loads_a_model
    has_rare_rows = mixes_ids_and_ranges or any(one.subject == "corrected" for one in conditions)
    return request.next_page or request.pointer == "random" or has_rare_argument or has_rare_rows


def checked(first: Reading, spans: Spans, situation: Situation) -> Reading:
    if not (ranked := ranked_readings(first, spans, situation)):
        return first
    best = ranked[0]
    options, scan = _options(ranked), Scan(spans.question, spans.tokens)
    if options and (between := rivals(options[0], scan, situation)):
        return replies.ask_between(spans.question, _UNSURE, between, situation)
    is_only_short_of_a_word = first.pending is not None and first.pending.awaiting == "consent" and best.is_rules_offer
    if is_only_short_of_a_word or (best.is_rules_answer and (best.share >= SURE or not best.requests)):
        return first
    if options[:1] == [first.requests] and not first.reply and _is_refused_anyway(first.requests[0], spans):
        return first
    if best.requests == [] and best.share >= SURE:
        return replies.declined(spans.question, None)
    if best.requests and best.share >= SURE and _may_run_unasked(best, first, spans):
        return Reading(requests=best.requests)
    if first.pending and first.pending.words:
        if best.requests is None:
            return first
        lead = replies.no_such_value([" ".join(first.pending.words)])
        return replies.or_containing(replies.ask_between(spans.question, lead, options, situation), first.pending)
    lead = _no_such_name(*best.unknown_name, spans) if best.unknown_name else _UNSURE
    return replies.ask_between(spans.question, lead, with_all_rows(options, scan, situation), situation)


def _options(ranked: list[Candidate]) -> list[list[Request]]:
    """The rules' answer is always among them, since the two readers err in different ways."""
    worthy = [one for one in ranked if one.requests and one.share >= _WORTH_OFFERING and not one.is_rules_answer]
    own = [one for one in ranked if one.requests and one.is_rules_answer]
    chosen = sorted([*own, *worthy][:_OPTIONS], key=lambda one: -one.share)
    return [one.requests for one in chosen if one.requests]


def _is_refused_anyway(request: Request, spans: Spans) -> bool:
    """Then its error, which names the cause, helps more than a question would."""
    try:
        request.arguments.check(spans.workspace.classifier)
    except ExplainerError:
        return True
    return False


def _may_run_unasked(best: Candidate, first: Reading, spans: Spans) -> bool:
    assert best.requests
    doubted = first.pending.words if first.pending else []
    drops_a_doubt = any(spans.literal((at, at)) in doubted for at in set(range(len(spans.tokens))) - best.used)
    changes_things = any(one.operation in _CHANGING for one in best.requests)
    drops_an_order = any("sort" in one.args for one in first.requests) > any(
        "sort" in one.args for one in best.requests
    )
    return not (best.guesses or drops_a_doubt or drops_an_order or (changes_things and not best.is_rules_offer))


def _no_such_name(kind: Kind, words: str, spans: Spans) -> str:
    if kind == "value":
        return replies.no_such_value([words])
    names = spans.names(kind)
    known = f" The {kind}s are {listed(names)}." if 1 < len(names) <= _NAMES_LISTED else ""
    return f"I do not know which {kind} is meant by {quoted([words])}.{known}"
