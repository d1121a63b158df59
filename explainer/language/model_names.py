"""Finding the names of loaded models in a question."""

from collections.abc import Container, Sequence

import regex

from explainer.engine.workspace import FIRST
from explainer.language.scan import MODEL, Token

_NOUN = r"(?:model|classifier|checkpoint|copy)"
_OWNER = r"(?:['’]s)?"
_BEFORE = (
    r"(?<=\b(?:for|of|with|to|and|vs\.?|versus|against|than|from|about|under"
    r"|does|did|would|is|compare|use|using|ship|deploy) )"
)
_VERSION = rf"{_BEFORE}v\d+(?:\.\d+)?(?![\w/-])"
_AFTER = r"(?=\s*(?:$|[?.,!;])|['’]s| (?:and|vs|versus|with|on|by|better|worse|safe|ready|gets?|do|say|fix|break)\b)"


def model_mentions(question: str, names: Sequence[str], words: Container[str], after_edit: bool) -> list[Token]:
    """A name that is also a word counts only where a name would stand. After an edit, "the new one" is a text."""
    # Read as a name even when no model has it, so that it is not passed over.
    versions = [
        Token(MODEL, found.start(), found.end(), found[0]) for found in regex.finditer(_VERSION, question, regex.I)
    ]
    known = _known(question, names, words, after_edit) if len(names) > 1 else []
    return known + [one for one in versions if not any(other.start <= one.start < other.end for other in known)]


def _known(question: str, names: Sequence[str], words: Container[str], after_edit: bool) -> list[Token]:
    spoken = [(name, rf"{regex.escape(name)}(?: {_NOUN})") for name in sorted(names, key=len, reverse=True)]
    for name in sorted(names[1:], key=len, reverse=True):
        is_word = name.lower() in words and not regex.search(r"\d", name)
        plain = regex.escape(name)
        spoken.append((name, rf"{_BEFORE}{plain}{_AFTER}|{_NOUN} {plain}" if is_word else rf"(?:{_NOUN} )?{plain}"))
    spoken += [
        (
            FIRST,
            rf"(?:old|older|first|base|baseline|previous) {_NOUN}|(?<=\b(?:compare|than|vs|versus|against) ){FIRST}",
        ),
        (names[-1], rf"(?:new|newer|second|fine-?tuned|retrained|repaired) {_NOUN}"),
    ]
    spoken.append((FIRST, rf"{FIRST}(?=['’]s)"))
    if not after_edit:
        spoken += [
            (FIRST, rf"(?<=\bthe |^)(?:old|older) one|(?<=\b(?:for|is|does|did|would|and|about) the ){FIRST}{_AFTER}"),
            (names[-1], r"(?<=\bthe |^)(?:new|newer) one"),
        ]
    found = _found(question, spoken)
    # "The original" alone is a text, except beside another model's name.
    return _found(question, [*spoken, (FIRST, rf"{FIRST}(?! (?:text|sentence|row)\b)")]) if found else []


def _found(question: str, spoken: list[tuple[str, str]]) -> list[Token]:
    found: list[Token] = []
    for name, pattern in spoken:
        for match in regex.finditer(rf"(?<![\w/.-])(?:the )?(?:{pattern}){_OWNER}(?![\w/-]|\.\w)", question, regex.I):
            if not any(match.start() < other.end and other.start < match.end() for other in found):
                found.append(Token(MODEL, match.start(), match.end(), name))
    return found
