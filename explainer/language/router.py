"""Understanding a turn: from its words to requests, or to a question back."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from explainer.core.resources import routing
from explainer.core.text import Input
from explainer.core.turns import Turn
from explainer.data.filters import WRONG
from explainer.engine.operation import OPERATIONS
from explainer.engine.workspace import FIRST, Workspace
from explainer.language import clauses, findings, replies, second_opinion, unanswered
from explainer.language.conditions import named_rows
from explainer.language.followups import follow_up
from explainer.language.intents import OUT_OF_SCOPE, OWN_TEXT, THANKS, Guess, intents, vocabulary
from explainer.language.models_meant import ModelsMeant
from explainer.language.own_text import may_be_meant_for_the_chat
from explainer.language.reader.situation import Situation
from explainer.language.reader.spans import Spans
from explainer.language.request import Pending, Reading, Request
from explainer.language.scan import MODEL, QUOTE, Scan, Token, compiled, literal
from explainer.language.slots import fill
from explainer.language.spellings import few_values
from explainer.language.tokenizer import Tokenizer
from explainer.language.values import with_year_named
from explainer.models.helpers.embedder import embedder

# Anything longer is a pasted text.
_LONGEST_REQUEST = 120
# A turn that names a row is about this data, so less certainty of the operation will do.
_SURE_WITH_ROW = 0.22
_CLEAR_LEAD = 1.4
_FOR_A_STRANGE_WORD = 0.25
_SURE_ANYWAY = 0.85
_WEIGHED = 5
_OPTIONS = 3
_UNLIKELY = 0.02
_UNEXPLAINED = 0.3
# The answer about mistakes both counts and lists them, so among these there is nothing to ask.
_ALIKE = {"mistakes", "count", "show"}
_NOTHING_SAID = "There is nothing to read in that. Ask a question, or type a text in quotation marks."
_OLD_CHOICE = "That choice belongs to an earlier question. Please ask that question again."
_EACH_MODEL = r"(?:each|either|both|per|every) (?:of the )?(?:2 )?(?:models?|versions?|classifiers?|checkpoints?)"
_EACH_MODEL += r"|(?:for|of) both(?=$| [,.?!]| on )"


class Router:
    def __init__(self, workspace: Workspace, models: Sequence[str] = (), current: str = FIRST) -> None:
        self.workspace, self.models, self._current = workspace, models, current
        dataset, dictionary = workspace.data.dataset, embedder(workspace.settings.embedder).dictionary
        names = [*workspace.judges, *map(" ".join, few_values(dataset))]
        self._tokenize = Tokenizer(
            vocabulary(), dictionary, workspace.classifier.labels, dataset.other_columns, dataset, names, models
        )

    def spans(self, question: str, last: Request | None = None) -> Spans:
        after_edit = (
            last is not None and last.is_about_one_text and OPERATIONS[last.operation].group in ("Edits", "Judges")
        )
        tokens = self._tokenize(question, _LONGEST_REQUEST, after_edit=after_edit)
        tokens = clauses.with_models_named(question, tokens) if len(self.models) > 1 else tokens
        tokens = with_year_named(question, tokens, self.workspace.data.dataset)
        return Spans(question, tokens, self.workspace, self.models)

    def read(
        self, question: str, situation: Situation, pending: Pending | None = None, turns: Sequence[Turn] = ()
    ) -> Reading:
        # A question that an answer offered is, like an example, worded for the rules.
        is_ours = bool(turns) and question in turns[-1].suggestions
        spans = self.spans(question, situation.last)
        if not any(token.word[-1].isalnum() for token in spans.tokens):
            return Reading(status="clarify", reply=_NOTHING_SAID, suggestions=["Help"])
        scan = Scan(question, spans.tokens)
        if pending and (answer := self._as_answer(scan, pending)):
            return _with_models(answer, situation)
        if replies.is_a_choice(question):
            return Reading(status="clarify", reply=_OLD_CHOICE)
        says_each = len(self.models) > 1 and scan.has(_EACH_MODEL)
        meant = ModelsMeant(self.models, self._current, scan.has("its?|it's"), says_each, is_ours)
        situation, read = replace(situation, models=meant), partial(self.by_rules, question, spans.tokens)
        if pending and (asked := unanswered.followed_up(scan, read, situation, pending)):
            return asked
        first = read(situation)
        is_known = first.status == "ok" and intents(self.workspace.settings.embedder).is_an_example(spans.tokens)
        checked = first if is_ours or is_known else second_opinion.checked(first, spans, situation)
        return _with_models(
            findings.filled_in(checked, scan, turns, partial(self.read, situation=situation)), situation
        )

    def _as_answer(self, scan: Scan, pending: Pending) -> Reading | None:
        is_text = scan.question.strip() == replies.AS_TEXT and pending.awaiting == "operation"
        if (at := replies.chosen_option(scan, pending)) is None and not is_text:
            return replies.answered(scan.question, scan.tokens, pending, self.workspace)
        if at is not None and pending.readings:
            return Reading(requests=pending.readings[at])
        operation = OWN_TEXT if at is None else pending.options[at]
        chosen = self._filled(pending.question, self._tokenize(pending.question), operation)
        return chosen.model_copy(update={"requests": [*pending.requests, *chosen.requests]})

    def by_rules(self, question: str, tokens: list[Token], situation: Situation) -> Reading:
        last, selection = situation.last, situation.selection
        requests, notes = list[Request](), list[str]()
        tokens = clauses.with_own_text(question, clauses.without_refusal(question, tokens), self.workspace)
        parts, doubt, certainty = clauses.split(question, tokens, self.workspace), None, 1.0
        whole = Scan(question, tokens)
        is_one = _implied_by_models(whole) or whole.has("^(?:no|sorry|oops|again)")
        if is_one and not whole.has(r"<then>|[.?!] \S+") and parts[0][1].name != "reset":
            parts = [(tokens, parts[-1][1])]
        for clause, guess in parts:
            previous = requests[-1] if requests else last
            is_own = bool(requests) and guess.name != requests[-1].operation and guess.confidence > _SURE_ANYWAY
            reading = None if is_own else follow_up(Scan(question, clause), previous, selection, guess, self.workspace)
            certainty = certainty if reading else min(certainty, guess.confidence)
            reading = reading or self._clause(question, clause, guess, previous)
            if reading.pending and reading.pending.awaiting == "consent":
                doubt = reading
            elif reading.reply:
                skipped = ["The rest of that turn was not run."] if len(parts) > 1 else []
                return _waiting(reading, requests).model_copy(update={"notes": skipped})
            requests += reading.requests
            notes += reading.notes
        requests = _share_rows(_once_each(requests))
        return _waiting(doubt, requests) if doubt else Reading(requests=requests, notes=notes, certainty=certainty)

    def _clause(self, question: str, tokens: list[Token], guess: Guess, previous: Request | None) -> Reading:
        after_one_text = bool(previous and previous.is_about_one_text)
        scan, own = Scan(question, tokens), question[max(0, tokens[0].start - 1) : tokens[-1].end]
        is_text = guess.name == OWN_TEXT
        if not is_text and (
            implied := _implied_by_models(scan) or self._implied_by_rows(scan) or self._edit_of_row(scan)
        ):
            return self._filled(question, tokens, self._twin(question, tokens, implied))
        if guess.name == THANKS and guess.confidence >= clauses.SURE:
            return Reading(reply="Ask on whenever you like.")
        readings = self._readings(scan, guess, after_one_text)
        (best, chance), (_, next_chance) = [*readings.items(), ("", 0.0)][:2]
        options = [name for name in readings if name in OPERATIONS.all][:_OPTIONS]
        names_row = scan.has(r"(?:<row_noun>|#) \d+|§i")
        strange = fill(question, tokens, best, self.workspace).strange if best in OPERATIONS.all else 0
        needed = min(_SURE_ANYWAY, (_SURE_WITH_ROW if names_row else clauses.SURE) + _FOR_A_STRANGE_WORD * strange)
        is_sure = chance >= needed and chance >= _CLEAR_LEAD * next_chance
        if best == OWN_TEXT and (after_one_text or scan.has(r"^in \d+")) and (edit := self._as_edit(scan)):
            return replies.ask_which(own, [edit], may_be_text=True)
        if best == OWN_TEXT and may_be_meant_for_the_chat(scan, self.workspace, previous is not None):
            if previous and scan.has("<going_on>"):
                return replies.ask_which(own, list(dict.fromkeys([previous.operation, *options]))[:_OPTIONS], True)
            return replies.declined(own, None)
        if best == OUT_OF_SCOPE and (is_sure or not options):
            is_about_the_data = options and scan.has("<row_noun>|<row_nouns>|model|classifier|data|dataset|§[im]")
            return replies.declined(own, options[0] if is_about_the_data else None)
        if not is_sure and best in _ALIKE and set(options[:2]) <= _ALIKE and self._is_of_wrong_rows(scan):
            return self._filled(question, tokens, "mistakes")
        if not is_sure or best == THANKS:
            return replies.ask_which(own, options, OWN_TEXT in dict(guess.ranked[:_OPTIONS]))
        return self._filled(question, tokens, best)

    def _is_of_wrong_rows(self, scan: Scan) -> bool:
        rows = fill(scan.question, scan.tokens, "count", self.workspace).requests[0].filter
        return rows is not None and all(WRONG in group for group in rows.groups)

    def _as_edit(self, scan: Scan) -> str | None:
        """An edit of the text in hand is full of that text's words, and so reads like a text itself."""
        filled = fill(scan.question, scan.tokens, "what_if", self.workspace)
        is_imperative = scan.has(
            r"^(?:in \d+ (?:, )?)?(?:what (?:happens )?if (?:i |we )?)?(?:swap|replace|change|remove|drop|delete|add)"
        )
        return "what_if" if is_imperative and filled.requests[0].args and not filled.strange else None

    def _edit_of_row(self, scan: Scan) -> str | None:
        is_named = scan.has(
            r"^(?:in )?(?:<row_noun> )?(?:\d+|§i) (?:[:,] )?(?:swap|replace|change) .* (?:to|with|for) [^§]\S*"
        )
        return (
            "what_if"
            if is_named and "old" in fill(scan.question, scan.tokens, "what_if", self.workspace).requests[0].args
            else None
        )

    def _implied_by_rows(self, scan: Scan) -> str | None:
        """A turn of nothing but rows shows them, and one of nothing but a quotation classifies it."""
        if scan.has(
            r"(?:<corrected> <label_noun>|my corrections|<label_noun> (?:\S+ )?i (?:have )?<correcting>)(?! \S+ \S+ \S)"
        ):
            for name, verb in (("export_table", "export|download|save"), ("show", "show|list|which|what")):
                if scan.has(
                    f"^(?:please )?(?:{verb}) (?:me )?(?:the |my |all )*(?:<corrected>|<label_noun>|corrections)"
                ):
                    return name
        rows_only = fill(scan.question, scan.tokens, "count", self.workspace)
        request = rows_only.requests[0]
        is_rows_only = (
            (rows_only.is_bare or (not request.is_about_one_text and _only_asks_to_see(scan, rows_only.rest)))
            and not scan.has("compare")
            and request.names_rows
            and not rows_only.unplaced
            and not request.args
        )
        if is_rows_only and not scan.has(
            r"<wrong>|<predicted>(?! §l| as| to| <right>)|^#(?! \d)|\d+ [*+/] \d+|label(?! §l| is| =)"
        ):
            return "show"
        is_quotation = all(token.word == QUOTE or not token.word.isalnum() for token in scan.tokens)
        return "predict" if is_quotation and not scan.has("§[lcim]") else None

    def _readings(self, scan: Scan, guess: Guess, after_one_text: bool) -> dict[str, float]:
        """The likeliest first, each charged for what it leaves unexplained."""
        chances: dict[str, float] = defaultdict(float)
        for name, chance in guess.ranked[:_WEIGHED]:
            if name in OPERATIONS.all and chance > _UNLIKELY:
                if after_one_text and (wider := routing(name).get("only_with")) and not scan.has(wider):
                    name = routing(name)["twins"]["one"]
                name = self._twin(scan.question, scan.tokens, name)
                filled = fill(scan.question, scan.tokens, name, self.workspace)
                chance *= _UNEXPLAINED ** min(2, len(filled.unplaced))
            elif name in OPERATIONS.all:
                chance *= _UNEXPLAINED
            chances[name] += chance
        total = sum(chances.values()) + _UNEXPLAINED * sum(chance for _, chance in guess.ranked[_WEIGHED:])
        return {name: chance / total for name, chance in sorted(chances.items(), key=lambda pair: -pair[1])}

    def _twin(self, question: str, tokens: list[Token], name: str) -> str:
        """Some operations have a twin for when one text is named, or several ids, or a filter."""
        twins = routing(name).get("twins", {})
        if not twins:
            return name
        own = fill(question, tokens, name, self.workspace)
        request = fill(
            question, tokens, "labels" if name in ("mistakes", "important") else "predict", self.workspace
        ).requests[0]
        ids = request.filter.named_ids if request.filter else None
        if ids and not own.unplaced and not own.requests[0].filter:
            return name
        if request.text and not own.unplaced:
            return name
        if any(token.word == QUOTE for token in tokens) and own.unplaced:
            return str(twins.get("one", name))
        named = [mention.condition for mention in named_rows(Scan(question, tokens))]
        if len(named) == 1 and named[0].test == "is" and not named[0].negated and len(named[0].values) == 1:
            return str(twins.get("one", name))
        if ids or request.ordinal is not None or (request.pointer == "this" and OPERATIONS[name].scope != "none"):
            return str(twins.get("ids" if ids and len(ids) > 1 else "one", name))
        is_many = request.pointer == "all" or (request.filter and Scan(question, tokens).has("<word_noun>|features"))
        return str(twins.get("many", name)) if is_many else name

    def _filled(self, question: str, tokens: list[Token], operation: str) -> Reading:
        if operation == OWN_TEXT:
            return Reading(requests=[Request(operation="predict", text=Input(literal(question, tokens)))])
        filled = fill(question, tokens, operation, self.workspace)
        if operation == "mistakes" and filled.unplaced:
            # Mistakes come in one order, and a plain list of the wrong rows comes in any.
            listing = fill(question, tokens, "show", self.workspace)
            if not listing.unplaced and self._is_of_wrong_rows(Scan(question, tokens)):
                filled = listing
        return replies.checked(filled)

    def masked(self, question: str) -> tuple[str, dict[str, str]]:
        """The question with a name in place of each quotation, and what the names stand for."""
        quotations = [token for token in self._tokenize(question, _LONGEST_REQUEST) if token.word == QUOTE]
        texts = {f"TEXT_{n}": token.value or "" for n, token in enumerate(quotations, 1)}
        for name, token in reversed(list(zip(texts, quotations, strict=True))):
            question = f'{question[: token.start]}"{name}"{question[token.end :]}'
        return question, texts


def _with_models(reading: Reading, situation: Situation) -> Reading:
    pending = reading.pending
    pending = pending and pending.model_copy(update={"requests": situation.with_models(pending.requests)})
    return reading.model_copy(update={"requests": situation.with_models(reading.requests), "pending": pending})


def _only_asks_to_see(scan: Scan, rest: list[Token]) -> bool:
    """As "the model" and "classified" do in "the rows that the model classified correctly"."""
    return scan.has("<row_nouns>") and all(compiled("<seeing>").fullmatch(token.word) for token in rest)


def _implied_by_models(scan: Scan) -> str | None:
    """Some operations are only ever about a model that is named, which the example questions cannot show."""
    cues = {name: routing(name).get("with_model") for name in OPERATIONS.all} if scan.has(MODEL) else {}
    return next((name for name, cue in cues.items() if cue and scan.has(cue)), None)


def _waiting(reading: Reading, requests: list[Request]) -> Reading:
    """A question back about one clause must not lose the others."""
    if not reading.pending:
        return reading
    pending = reading.pending.model_copy(update={"requests": requests})
    return reading.model_copy(update={"requests": requests, "pending": pending})


def _once_each(requests: list[Request]) -> list[Request]:
    """A clause that says the operation again, with no rows of its own, is the same request."""
    kept = requests[:1]
    for request in requests[1:]:
        before = kept[-1]
        if (
            request.operation != before.operation
            or request.names_rows
            or request.next_page
            or (request.args and before.args and not before.args.items() <= request.args.items())
        ):
            kept.append(request)
        else:
            kept[-1] = before.model_copy(update={"args": before.args | request.args})
    return kept


def _share_rows(requests: list[Request]) -> list[Request]:
    """In "predict and explain row 3", the rows come last but belong to both."""
    shared = list(requests)
    for at in reversed(range(len(shared) - 1)):
        request, following = shared[at], shared[at + 1]
        scopes = {OPERATIONS[r.operation].scope for r in (request, following)}
        fits = "none" not in scopes and following.names_rows and following.ordinal is None
        is_open = not request.names_rows and request.pointer is None and not request.args.get("random")
        if fits and is_open and (scopes != {"text", "rows"} or request.operation == "labels"):
            shared[at] = request.about_same_as(following)
    return shared
