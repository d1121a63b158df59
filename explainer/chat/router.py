"""Understanding a turn: split it into clauses, find each one's operation, and ask back when unsure."""

from itertools import pairwise

from explainer.chat.intents import OUT_OF_SCOPE, OWN_TEXT, THANKS, Guess, intents, vocabulary
from explainer.chat.request import Pending, Reading, Request
from explainer.chat.scan import QUOTE, Scan, Token, literal
from explainer.chat.slots import Filled, fill, routing
from explainer.chat.tokenizer import Tokenizer
from explainer.models.embedder import embedder
from explainer.operations.operation import OPERATIONS
from explainer.text import Input, listed, quoted
from explainer.workspace.workspace import Workspace

SURE = 0.35
_SURE_OF_CLAUSE = 0.7
_SURE_WITHOUT_VERB = 0.9
_LONGEST_REQUEST = 120
_DECLINED = "That is outside what I can do. I answer questions about this classifier and its data; “help” lists them."
# These belong to one text, and do not carry over to the next.
_OF_ONE_TEXT = ("protect", "change", "different", "of")


class Router:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._intents = intents(workspace.settings.embedder)
        dataset = workspace.data.dataset
        self._tokenize = Tokenizer(
            vocabulary(),
            embedder(workspace.settings.embedder).dictionary,
            workspace.classifier.labels,
            dataset.other_columns,
            dataset,
            workspace.judges,
        )

    def read(self, question: str, last: Request | None = None, pending: Pending | None = None) -> Reading:
        tokens = self._tokenize(question)
        if len(tokens) > _LONGEST_REQUEST or [token.word for token in tokens] == [QUOTE]:
            tokens = [tokens[0] if len(tokens) == 1 else Token(QUOTE, 0, len(question), question)]
            return self._answer(question, tokens, pending) or self._filled(question, tokens, "predict")
        if not any(token.word[-1].isalnum() for token in tokens):
            return Reading(
                status="clarify", reply="Ask a question, or type a text in quotation marks. “help” lists what I can do."
            )
        if answer := self._answer(question, tokens, pending):
            return answer
        requests, notes = list[Request](), list[str]()
        for clause, guess in self._clauses(question, self._with_own_text(question, tokens)):
            reading = self._clause(question, clause, guess, requests[-1] if requests else last)
            if reading.reply:
                return reading
            requests += reading.requests
            notes += reading.notes
        return Reading(requests=_share_rows(requests), notes=notes)

    def _with_own_text(self, question: str, tokens: list[Token]) -> list[Token]:
        """In "classify the soup was cold", the rest is a text even without quotation marks."""
        for found in Scan(question, tokens).take(r"^<classify> (?P<text>(?!<preposition> )\S+(?: \S+)+)$"):
            text = found.groups["text"]
            strange = sum(token.word.isalpha() and vocabulary()[token.word] < 2 for token in text)
            if (
                strange
                and all(token.word != QUOTE for token in text)
                and self._intents.guess([text])[0].name in (OWN_TEXT, OUT_OF_SCOPE, THANKS)
            ):
                if not Scan(question, text).has(r"<row_noun> \d+|^\d+|<row_nouns>"):
                    return [*tokens[: -len(text)], Token(QUOTE, text[0].start, text[-1].end, literal(question, text))]
        return tokens

    def _clauses(self, question: str, tokens: list[Token]) -> list[tuple[list[Token], Guess]]:
        """ "Then" always joins two requests. "And" or a full stop does when each side is clearly one by itself."""
        joints = [found.tokens for found in Scan(question, tokens).take("<joint>")]
        edges = [0, *(at for j in joints for at in (tokens.index(j[0]), tokens.index(j[-1]) + 1)), len(tokens)]
        spans = [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]
        if len(spans) < 2:
            return [(tokens, self._intents.guess([tokens])[0])]
        whole, *guesses = self._intents.guess([tokens, *(tokens[start:end] for start, end in spans)])
        if whole.name in (OWN_TEXT, OUT_OF_SCOPE) and whole.confidence > _SURE_OF_CLAUSE:
            return [(tokens, whole)]
        starts, current = [0], None
        for at, ((start, end), guess) in enumerate(zip(spans, guesses, strict=True)):
            clause = Scan(question, tokens[start:end])
            is_ordered = at > 0 and Scan(question, tokens[spans[at - 1][1] : start]).has("<then>")
            needed = SURE if is_ordered else _SURE_OF_CLAUSE if clause.has("^<opener>") else _SURE_WITHOUT_VERB
            is_request = guess.name in OPERATIONS.all and guess.confidence >= needed
            if is_request and not clause.has("^<opener>") and not is_ordered:
                is_request = not clause.has("^<aside>") and not self._is_detail(question, tokens[start:end], current)
            if is_request and current and (is_ordered or guess.name != current) and not clause.has("^<aside>"):
                starts.append(start)
            if is_request or (at == 0 and len(spans) > 1 and Scan(question, tokens[end : spans[1][0]]).has("<then>")):
                current = guess.name
        if len(starts) == 1:
            return [(tokens, whole)]
        clauses = [tokens[start:end] for start, end in pairwise([*starts, len(tokens)])]
        clauses = [_without_joint(question, clause) for clause in clauses]
        return list(zip(clauses, self._intents.guess(clauses), strict=True))

    def _is_detail(self, question: str, tokens: list[Token], operation: str | None) -> bool:
        """Whether a stretch only adds arguments or rows to the request before it, or is nothing but rows."""
        return fill(
            question, tokens, operation if operation in OPERATIONS.all and operation else "count", self._workspace
        ).is_bare

    def _clause(self, question: str, tokens: list[Token], guess: Guess, last: Request | None) -> Reading:
        scan = Scan(question, tokens)
        if scan.has("^<more>$"):
            if last is None:
                return Reading(status="clarify", reply="More of what? Ask for a list or an edit first.")
            return Reading(requests=[self._more(question, tokens, last)])
        if last and (again := self._again(question, tokens, last)):
            return again
        name = guess.name
        rows_only = fill(question, tokens, "count", self._workspace)
        if (
            rows_only.is_bare
            and rows_only.requests[0].names_rows
            and not rows_only.unplaced
            and not scan.has("<wrong>")
        ):
            name = "show"
        elif guess.confidence < SURE:
            return self._ask_which(question, guess)
        if name == OUT_OF_SCOPE:
            return Reading(status="declined", reply=_DECLINED, suggestions=["Help"])
        if name == THANKS:
            return Reading(reply="Ask on whenever you like.")
        if name == OWN_TEXT:
            return self._filled(question, [Token(QUOTE, 0, len(question), literal(question, tokens))], "predict")
        return self._filled(question, tokens, self._sibling(question, tokens, name))

    def _sibling(self, question: str, tokens: list[Token], name: str) -> str:
        """Some operations have a twin for one text, for many rows, or for when rows are named at all."""
        twins = routing(name).get("twins", {})
        if not twins:
            return name
        request = fill(question, tokens, "predict", self._workspace).requests[0]
        has_ids = request.filter is not None and request.filter.named_ids is not None
        if request.text or request.ordinal is not None or has_ids or request.pointer == "this":
            is_one = not has_ids or (request.filter is not None and len(request.filter.named_ids or []) == 1)
            if request.text and not fill(question, tokens, name, self._workspace).unplaced:
                return name
            return str(twins.get("one" if is_one else "ids", name))
        return str(twins.get("many", name)) if request.filter or request.pointer == "all" else name

    def _filled(self, question: str, tokens: list[Token], operation: str) -> Reading:
        return self._checked(fill(question, tokens, operation, self._workspace))

    def _checked(self, filled: Filled) -> Reading:
        if filled.unplaced:
            reply = (
                f"I read that as {filled.requests[0].operation}, which has no use for {quoted(filled.unplaced)}. "
                "Shall I go ahead without that? Otherwise, please ask in other words."
            )
            pending = Pending(awaiting="consent", requests=filled.requests)
            return Reading(
                requests=filled.requests, status="clarify", reply=reply, pending=pending, suggestions=["Yes"]
            )
        labels = listed(self._workspace.classifier.labels)
        notes = [
            f"“{word}” was not used: it is no label ({labels}) and no filter that I know." for word in filled.doubtful
        ]
        return Reading(requests=filled.requests, notes=notes)

    def _more(self, question: str, tokens: list[Token], last: Request) -> Request:
        fields = OPERATIONS[last.operation].arguments.model_fields
        args = last.args | ({"different": True} if "different" in fields else {})
        numbers = [int(token.word) for token in tokens if token.word.isdecimal()]
        if Scan(question, tokens).has("another|one more") and "different" in fields:
            numbers = numbers or [1] * ("count" in args)
        amount = next((name for name in ("count", "top") if name in fields), None)
        return last.model_copy(update={"args": args | ({amount: numbers[0]} if amount and numbers else {}), "skip": -1})

    def _again(self, question: str, tokens: list[Token], last: Request) -> Reading | None:
        """ "Same with SHAP", "and 41?": the last request, with something swapped."""
        filled = fill(question, tokens, last.operation, self._workspace)
        new, is_linked = filled.requests[0], Scan(question, tokens).has("<again>")
        if not filled.is_bare or filled.unplaced or not (is_linked or (new.args and not new.names_rows)):
            return None
        moves = new.names_rows or new.pointer not in (None, "it", "this")
        dropped = [*(_OF_ONE_TEXT if moves else ()), *(["versus"] if "method" in new.args else [])]
        if (
            Scan(question, tokens).has("compare|versus|vs|side|beside")
            and "versus" in OPERATIONS[last.operation].arguments.model_fields
            and "versus" not in new.args
            and "method" in new.args
        ):
            return Reading(requests=[last.model_copy(update={"args": last.args | {"versus": new.args["method"]}})])
        kept = (
            {}
            if OPERATIONS[last.operation].scope == "none"
            else {k: v for k, v in last.args.items() if k not in dropped}
        )
        requests = [request.model_copy(update={"args": kept | request.args}) for request in filled.requests]
        return Reading(requests=requests if moves else [request.about_same_as(last) for request in requests])

    def _ask_which(self, question: str, guess: Guess) -> Reading:
        options = [name for name, _ in guess.ranked if name in OPERATIONS.all][:2]
        choices = " ".join(f"({n}) {OPERATIONS[name].description}" for n, name in enumerate(options, 1))
        return Reading(
            status="clarify",
            reply=f"I am not sure what you mean. Is it one of these? {choices} To classify a text, put it in quotation marks.",
            pending=Pending(awaiting="operation", question=question, options=options),
            suggestions=[f"{n}: {name}" for n, name in enumerate(options, 1)],
        )

    def _answer(self, question: str, tokens: list[Token], pending: Pending | None) -> Reading | None:
        """The turn as the reply to a question that was asked back, or None when it is a new request."""
        if pending is None:
            return None
        scan = Scan(question, tokens)
        if scan.has("^<refusal>$"):
            return Reading(reply="All right, I have left it.")
        if pending.awaiting == "consent":
            return Reading(requests=pending.requests) if scan.has("^<consent>$") else None
        if pending.awaiting == "operation":
            for at, (name, place) in enumerate(
                zip(pending.options, ("first|former|<consent>", "second|latter"), strict=False)
            ):
                spoken = name.replace("_", " ")
                if scan.has(
                    rf"^(?:the |option |\( )?(?:{at + 1}|{place}|{spoken})(?: one| \)| : {spoken}| please| \.)*$"
                ):
                    return self._filled(pending.question, self._tokenize(pending.question), name)
            return None
        first, *rest = pending.requests
        filled = fill(question, tokens, first.operation, self._workspace)
        given, guess = filled.requests[0], self._intents.guess([tokens])[0]
        if pending.awaiting == "rows":
            if filled.is_bare and (given.names_rows or given.pointer in ("random", "those")) and not filled.unplaced:
                first = first.about_same_as(given).model_copy(update={"args": first.args | given.args})
            elif guess.name == OWN_TEXT:
                first = first.model_copy(update={"text": Input(question.strip()), "pointer": None})
            else:
                return None
        elif given.args and (guess.name == first.operation or filled.is_bare):
            first = first.model_copy(update={"args": first.args | given.args})
        elif guess.name in OPERATIONS.all and guess.confidence > _SURE_OF_CLAUSE and scan.has("^<opener>|help|reset"):
            return None
        else:
            first = first.model_copy(update={"args": first.args | {pending.awaiting: literal(question, tokens)}})
        return Reading(requests=[first, *rest])

    def masked(self, question: str) -> tuple[str, dict[str, str]]:
        """The question with a name in place of each quotation, and what the names stand for."""
        quotations = [token for token in self._tokenize(question) if token.word == QUOTE]
        texts = {f"TEXT_{n}": token.value or "" for n, token in enumerate(quotations, 1)}
        for name, token in reversed(list(zip(texts, quotations, strict=True))):
            question = f'{question[: token.start]}"{name}"{question[token.end :]}'
        return question, texts


def _without_joint(question: str, tokens: list[Token]) -> list[Token]:
    trailing = next(Scan(question, tokens).take("<joint>$"), None)
    return tokens[: -len(trailing.tokens)] if trailing else tokens


def _share_rows(requests: list[Request]) -> list[Request]:
    """In "predict and explain row 3", the rows come last but belong to both."""
    shared = list(requests)
    for at in reversed(range(len(shared) - 1)):
        request, following = shared[at], shared[at + 1]
        scopes = {OPERATIONS[r.operation].scope for r in (request, following)}
        fits = "none" not in scopes and scopes != {"text", "rows"} and following.ordinal is None
        if (
            fits
            and not request.names_rows
            and request.pointer is None
            and not request.args.get("random")
            and following.names_rows
        ):
            shared[at] = request.about_same_as(following)
    return shared
