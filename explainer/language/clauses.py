"""Cutting a turn into its requests, and guessing the operation of each."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from explainer.core.resources import routing
from explainer.data.filters import Condition
from explainer.engine.operation import OPERATIONS
from explainer.engine.workspace import Workspace
from explainer.language import conditions
from explainer.language.conditions import Mention
from explainer.language.intents import OUT_OF_SCOPE, OWN_TEXT, THANKS, About, Clue, Guess, intents, vocabulary
from explainer.language.own_text import is_like_the_data, textness
from explainer.language.scan import ID, QUOTE, VALUE, Scan, Token, literal
from explainer.language.slots import fill
from explainer.language.values import column_values

SURE = 0.33
_SURE_OF_WHOLE = 0.45
_SURE_WITH_VERB = 0.6
_SURE_WITHOUT_VERB = 0.8


def guesses(question: str, clauses: Sequence[list[Token]], workspace: Workspace) -> list[Guess]:
    return intents(workspace.settings.embedder).guess([_clue(question, tokens, workspace) for tokens in clauses])


def _clue(question: str, tokens: list[Token], workspace: Workspace) -> Clue:
    scan = Scan(question, tokens)
    named = [mention.condition for mention in conditions.named_rows(scan)]
    named += [Condition(subject="id", values=[str(found.tokens[0].value)]) for found in scan.take(ID)]
    filters = conditions.content_conditions(scan, workspace)
    labels = conditions.label_conditions(scan, workspace, has_target=True)
    values = list(column_values(scan, workspace, vocabulary()))
    about: About = "many" if filters and not named else "nothing"
    if any(c.test == "is" and len(c.values) == 1 for c in named) or (
        not filters and scan.has("§q|(?:for|of|on|to) \\d+$|^\\S+(?: me)? \\d+$")
    ):
        about = "one"
    polite = Scan(question, tokens)
    polite.claim("<courtesy>")
    # "Predicted" in "list the rows predicted as spam" belongs to a filter, and says nothing of the operation.
    is_listing = about != "one" and polite.has("<row_nouns>|ones|everything|anything|many|much")
    filters += [mention for mention in labels if is_listing and mention.condition.subject != "correct"]
    core = [
        token for token in polite.rest if about == "one" or not any(m.start <= token.start < m.end for m in filters)
    ]
    # A value of the user's columns is no more foreign to a request than a label is.
    tokens, core = (_with_values(own, values) for own in (tokens, core))
    dataset, asked = workspace.data.dataset, [token for token in polite.tokens if token in tokens]
    outside = [token for token in asked if not any(m.start <= token.start < m.end for m in filters)]
    return Clue(tokens, core, about, textness(outside, dataset), is_like_the_data(asked, dataset))


def _with_values(tokens: list[Token], values: list[Mention]) -> list[Token]:
    ends = {mention.end for mention in values}
    return [replace(token, word=VALUE) if token.end in ends and token.word.isalpha() else token for token in tokens]


def with_own_text(question: str, tokens: list[Token], workspace: Workspace) -> list[Token]:
    """In "classify the soup was cold", the rest is a text even without quotation marks."""
    for found in Scan(question, tokens).take(r"^<classify> (?P<text>(?!<preposition> |why |how |what )\S+(?: \S+)+)$"):
        text = found.groups["text"]
        is_strange = any(token.word.isalpha() and vocabulary()[token.word] < 2 for token in text)
        if not is_strange or Scan(question, text).has(r"<row_noun> \d+|^\d+|<row_nouns>|§q"):
            break
        if guesses(question, [text], workspace)[0].name in (OWN_TEXT, THANKS):
            return [*tokens[: -len(text)], _quoted(question, text)]
    return _text_beside_request(question, tokens, workspace) or tokens


def _quoted(question: str, text: list[Token]) -> Token:
    return Token(QUOTE, text[0].start, text[-1].end, literal(question, text))


def _text_beside_request(question: str, tokens: list[Token], workspace: Workspace) -> list[Token] | None:
    """As in "The bed was lumpy. Why that label?" or "why is this negative: the coffee was burnt"."""
    cuts = [at + 1 for at, token in enumerate(tokens[:-1]) if token.word in ".?!:" and token.end < tokens[at + 1].start]
    if not cuts or Scan(question, tokens).has(r"§[qi]|<row_noun> \d+|<row_nouns>"):
        return None
    for request, text in ((tokens[cuts[-1] :], tokens[: cuts[-1]]), (tokens[: cuts[0]], tokens[cuts[0] :])):
        asks, reads = guesses(question, [request, text], workspace)
        is_about_a_text = asks.name in OPERATIONS.all and OPERATIONS[asks.name].scope in ("text", "either")
        is_clear = min(asks.confidence, reads.confidence) > _SURE_WITH_VERB and reads.name == OWN_TEXT
        if is_about_a_text and is_clear and textness(request, workspace.data.dataset) < 0:
            words = [token for token in request if token.word not in ".?!:"]
            return (
                [*words, _quoted(question, text)]
                if text[0].start > request[0].start
                else [_quoted(question, text), *words]
            )
    return None


def with_models_named(question: str, tokens: list[Token]) -> list[Token]:
    """What is compared or differs is the models, and not the rows of the last answer."""
    pattern = r"(?<=compare )them(?! (?:with|to|against))|they(?= (?:differ|disagree|compare))"
    pronouns = {found.tokens[0] for found in Scan(question, tokens).take(pattern)}
    return [replace(token, word="models") if token in pronouns else token for token in tokens]


def without_refusal(question: str, tokens: list[Token]) -> list[Token]:
    """In "I don't want the accuracy, show the mistakes", the first part asks for nothing."""
    pattern = r"^(?:no , )?(?:i )?(?:don't|do not|not|never mind|no need)"
    pattern += r"(?: (?![,;.]|§[qi]|\d|change|touch|alter)\S+){1,8} [,;.](?: but| just)?(?= <opener>| i want)"
    return next((tokens[len(found.tokens) :] for found in Scan(question, tokens).take(pattern)), tokens)


def split(question: str, tokens: list[Token], workspace: Workspace) -> list[tuple[list[Token], Guess]]:
    """A "then" always joins two requests. An "and" or a full stop does when each side is clearly one by itself."""
    joints = [found.tokens for found in Scan(question, tokens).take("<joint>")]
    edges = [0, *(at for j in joints for at in (tokens.index(j[0]), tokens.index(j[-1]) + 1)), len(tokens)]
    spans = [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]
    parts = [tokens[start:end] for start, end in spans] if len(spans) > 1 else []
    whole, *part_guesses = guesses(question, [tokens, *parts], workspace)
    is_one_draw = whole.name == "predict" and Scan(question, tokens).has("random|randomly")
    if (
        not parts
        or (whole.name == "define" and Scan(question, tokens).has("between") and len(parts) == 2)
        or (is_one_draw and not Scan(question, tokens).has("<then>"))
        or (whole.name in (OWN_TEXT, OUT_OF_SCOPE) and whole.confidence > _SURE_WITH_VERB)
    ):
        return [(tokens, whole)]
    thens = [Scan(question, tokens[end:start]).has("<then>") for (_, end), (start, _) in pairwise(spans)]
    cuts, current = [(0, 0)], None
    for at, (part, guess) in enumerate(zip(parts, part_guesses, strict=True)):
        follows_then = at > 0 and (thens[at - 1] or current == "reset")
        is_ordered = follows_then or (at < len(thens) and thens[at] and current is None)
        is_absorbed = current and not follows_then and guess.name in routing(current).get("absorbs", [])
        if not is_absorbed and _is_request(Scan(question, part), guess, is_ordered, current, workspace):
            if current and (follows_then or guess.name != current or _names_rows(question, part, parts[at - 1])):
                cuts.append((spans[at - 1][1], spans[at][0]))
            current = guess.name
    if len(cuts) == 1:
        # In a wordy turn one stretch is the request, and the rest is the asker's story.
        clearest = max((g for g in part_guesses if g.name in OPERATIONS.all), key=lambda g: g.confidence, default=whole)
        is_clearer = whole.confidence < _SURE_OF_WHOLE <= clearest.confidence and whole.name != OUT_OF_SCOPE
        return [(tokens, clearest if is_clearer else whole)]
    clauses = [tokens[start:end] for (_, start), (end, _) in pairwise([*cuts, (len(tokens), 0)])]
    return list(zip(clauses, guesses(question, clauses, workspace), strict=True))


def _is_request(part: Scan, guess: Guess, is_ordered: bool, current: str | None, workspace: Workspace) -> bool:
    if guess.name not in OPERATIONS.all or not part.has(routing(guess.name).get("as_clause", r"\S+")):
        return False
    if is_ordered:
        return guess.confidence >= SURE or part.has("^<opener>")
    if part.has("^<aside>") and part.has(r"(?:please|so) <opener>"):
        return guess.confidence >= _SURE_WITH_VERB
    if part.has("^<opener>"):
        return guess.confidence >= (SURE if part.has(r"§i|<row_noun> \d+|\d+ <predicted>") else _SURE_WITH_VERB)
    is_named = part.has(routing(guess.name).get("cue", "(?!)")) and not part.has("or")
    if guess.confidence < (_SURE_WITH_VERB if is_named else _SURE_WITHOUT_VERB) or part.has(
        "^(?!(?:for|on) .* (?::|give|show))<aside>"
    ):
        return False
    if is_named and guess.name != current and (current or guess.name != "mistakes") and not part.has("^<wrong>"):
        return True
    # A stretch of nothing but arguments or rows belongs to the request beside it.
    return not fill(part.question, part.tokens, current or "count", workspace).is_bare


def _names_rows(question: str, *parts: list[Token]) -> bool:
    """As in "explain row 3 with SHAP and explain row 4 with LIME"."""
    return all(Scan(question, part).has("^<opener>") and conditions.named_rows(Scan(question, part)) for part in parts)
