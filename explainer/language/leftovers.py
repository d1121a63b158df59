"""The words of a request that its reading has no use for, though they may narrow its rows."""

from collections.abc import Sequence
from itertools import takewhile

from explainer.data.dataset import Dataset
from explainer.language.conditions import Mention
from explainer.language.intents import vocabulary, words_of
from explainer.language.own_text import data_words
from explainer.language.scan import Scan, Token, compiled
from explainer.language.spellings import is_content, is_form_of

_COMMON_WORD = 8
_REACH = 4
_BEFORE = r"(?:on|for|from|about|among|in|with|by|only|just|meant|and|<excepting>)(?: (?:the|our|my|an?|all))?$"
_AFTER = r"^(?:- \S+ )?(?:§[xlc] )*(?:<row_nouns>|ones)"
_SUBJECT = r"many (?:of )?(?:the )?(?:<row_nouns>|<those>|§x)(?: (?:have|had|were|are|did|got))?$"
_CLOSING = r"^(?:\S+ )?(?:$|[?.,!]|and|or|only|that|please|§x)"
# The asker's own story, as in "I have a meeting on Friday", says nothing of the rows.
_STORY = (
    r"(?:^|[,.;!?] )(?:so |but |and |because |since |as )?(?:i|i'm|i've|we|my|our|before|this is|it is) "
    r"(?!want|need|meant|would|am after)[^,.;!?]*$|\? (?:those|that|it|they) (?:would|will|is|are)(?: \S+)*$"
)


def unused_words(scan: Scan, operation: str, dataset: Dataset) -> list[Token]:
    """Unknown words where a filter would stand, as in "angry reviews" or "on weekends"."""
    words, rest, found = scan.words, scan.rest, []
    for at, token in enumerate(scan.tokens):
        if token not in rest or not is_content(token.word) or token.word in words_of(operation):
            continue
        left, right, known = " ".join(words[:at]), " ".join(words[at + 1 :]), vocabulary()[token.word]
        if compiled("<row_nouns>|<row_noun>|<carrying_on>|<label_noun>").fullmatch(token.word) or compiled(
            _STORY
        ).search(left):
            continue
        is_modifier = known < _COMMON_WORD and compiled(_AFTER).search(right) and bool(left)
        is_object = known < 2 and compiled(_BEFORE).search(left) and (not right or compiled(_CLOSING).search(right))
        is_of_the_rows = known < 2 and token.word in data_words(dataset) and len(right) < 2
        is_predicate = known < 2 and compiled(_SUBJECT).search(left) and not compiled("^<preposition>").search(right)
        if is_modifier or is_object or is_of_the_rows or is_predicate:
            found.append(token)
    return found


def strange_words(scan: Scan, operation: str) -> list[Token]:
    """Those that suggest another request altogether, as "annotator" does in one to show a row."""
    words, rest, known = scan.words, scan.rest, words_of(operation)
    return [
        token
        for at, token in enumerate(scan.tokens)
        if token in rest and is_content(token.word)
        if not any(is_form_of(token.word, word) for word in known)
        if not compiled("<row_nouns>|<row_noun>|<carrying_on>").fullmatch(token.word)
        if not compiled(_STORY).search(" ".join(words[:at]))
    ]


def unused_negations(scan: Scan, mentions: Sequence[Mention]) -> list[Token]:
    """A "not" shortly before a filter that was read without it."""
    found = []
    for mention in (mention for mention in mentions if not mention.condition.negated):
        before = [token for token in scan.tokens if token.end <= mention.start][-_REACH:]
        unclaimed = list(takewhile(lambda token: token in scan.rest and token.word[-1].isalpha(), reversed(before)))
        found += [token for token in unclaimed if compiled("<not>|except|excluding|without").fullmatch(token.word)]
    return found
