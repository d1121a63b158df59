"""A turn as words, each marked with what it may mention: a quotation, a number, a date, a row or a name."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from explainer.language.names import Names, code_key, stems

KINDS = (
    "quotation", "long quotation", "number", "fraction", "date", "id", "file", "capital", "label", "column", "value",
    "model", "judge", "method", "part of a label", "part of a column", "part of a value",
)  # fmt: skip
_QUOTATION = regex.compile(
    r"""“[^”]*+”|„[^“]*+“|«[^»]*+»|`[^`]*+`|「[^」]*+」"""
    r"""|"(?:[^"]|(?<=[\s(])"\w[^"]*+"(?=[^"]*+")(?<=\S"))*+\""""
    r"""|(?<![\w'’])['‘](?:[^'’]|(?<=\w)['’](?=\w)|(?<=\s)'(?=(?:s|re|ve|ll|d|m)\b))*+['’](?!\w)"""
)
_CHUNK = regex.compile(r"[\w~.](?:[\w./:~-]*\w)?")
_FILE = regex.compile(r"\S+\.(?:csv|tsv|jsonl?|parquet|xlsx|html|joblib|pkl|zip|py:\w+)|[.~]\S*/\S+|\S+/\S+-\S+")
_DATE = regex.compile(r"(?:19|20)\d\d[-/](?:0?\d|1[0-2])(?:[-/]\d\d?)?|\d\d?[./]\d\d?[./](?:19|20)?\d\d")
_CODE = regex.compile(r"\p{L}{1,6}[-_]?\d{3,}")
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|(?:(?<![\w-])-)?(?:[0-9]+(?:\.[0-9]+)?|(?<![\w.])\.[0-9]+)(?:e-?[0-9]+)?"
_WORD = regex.compile(rf"\p{{L}}[0-9]\b|(?P<number>{_NUMBER})(?P<scale>k\b)?|\p{{L}}+(?:['’]\p{{L}}+)*|[<>!=]=|[^\s_]")
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_SPELLED = {word: n for n, word in enumerate(_UNITS.split())}
_SPELLED |= {
    word: 10 * n
    for n, word in enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2)
}
_SCALES = {"hundred": 100, "thousand": 1000}
_OTHER_NUMBERS = {"half": 0.5, "quarter": 0.25, "dozen": 12, "single": 1, "couple": 2, "pair": 2}
_OTHER_NUMBERS |= {word: n for n, word in enumerate(["first", "second", "third", "fourth", "fifth", "sixth"], 1)}
_LONGEST_NAME, _SHORT_QUOTATION = 8, 3
_OPENING, _CLOSING = 44, 20


@dataclass
class Word:
    shown: str
    """What the reader sees. One stand-in serves every quotation, and another most numbers."""
    start: int
    end: int
    kinds: set[str] = field(default_factory=set)
    number: float | None = None


@dataclass(frozen=True)
class Spelling:
    known: Container[str]
    """Real words, which are never taken for typos."""
    usual: Sequence[str]
    """The words of questions, the commonest first."""

    def mended(self, word: str, names: Sequence[str]) -> str:
        if len(word) < 4 or not word.isalpha() or word in self.known or word in names:
            return word
        for targets in (names, self.usual):
            for match, _, _ in process.extract(word, targets, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7)):
                # A slip seldom changes the first letter.
                if match[0] == word[0] or sorted(match) == sorted(word):
                    return match
        return word


def quotations(turn: str) -> list[tuple[int, int]]:
    return [found.span() for found in _QUOTATION.finditer(turn)]


def words_of(turn: str, names: Names, spelling: Spelling) -> list[Word]:
    words, at = list[Word](), 0
    for start, end in [*quotations(turn), (len(turn), len(turn))]:
        words += _joined_numbers(list(_plain_words(turn, at, start, names)))
        if end > start:
            inner = turn[start + 1 : end - 1]
            size = "quotation" if len(inner.split()) <= _SHORT_QUOTATION else "long quotation"
            words.append(Word("quote", start, end, {size, *names.kinds.get(stems(inner[:200]), ())}))
        at = end
    if len(words) > _OPENING + _CLOSING:
        # A request stands at one end of a pasted text or the other.
        middle = Word("quote", words[_OPENING].start, words[-_CLOSING].end, {"capital"})
        words = [*words[:_OPENING], middle, *words[-_CLOSING + 1 :]]
    for word in words:
        word.shown = spelling.mended(word.shown, names.words)
    _mark_names(turn, words, names)
    return words


def _plain_words(turn: str, start: int, end: int, names: Names) -> Iterator[Word]:
    for chunk in _CHUNK.finditer(turn, start, end):
        if whole := _whole(chunk[0], names):
            yield from _pieces(turn, start, chunk.start())
            yield Word(whole[0], chunk.start(), chunk.end(), {whole[1]})
            start = chunk.end()
    yield from _pieces(turn, start, end)


def _whole(chunk: str, names: Names) -> tuple[str, str] | None:
    """The stand-in and the kind of what must not be cut at its marks."""
    if len(chunk) > 200 or chunk.isalpha() or chunk.isdecimal() or stems(chunk) in names.kinds:
        return None
    has_letters = any(map(str.isalpha, chunk))
    if chunk in names.ids or (has_letters and code_key(chunk) in names.codes):
        return "42", "id"
    if _CODE.fullmatch(chunk) and names.codes:
        return "42", "id"
    return ("2020", "date") if _DATE.fullmatch(chunk) else ("file", "file") if _FILE.fullmatch(chunk) else None


def _pieces(turn: str, start: int, end: int) -> Iterator[Word]:
    for found in _WORD.finditer(turn, start, end):
        if found["number"]:
            number = float(found["number"].replace(",", "")) * (1000 if found["scale"] else 1)
            yield _number(number, *found.span())
        else:
            shown = found[0].lower().replace("’", "'")
            kinds = {"capital"} if found[0][0].isupper() else set()
            yield Word(shown, found.start(), found.end(), kinds, _OTHER_NUMBERS.get(shown))


def _number(number: float, start: int, end: int) -> Word:
    if not float(number).is_integer():
        return Word("0", start, end, {"fraction"}, number)
    shown = "2020" if 1990 <= number <= 2050 else "420" if number > 100 else "42" if number > 10 else "7"
    return Word(str(int(number)) if number in (0, 1, 2) else shown, start, end, {"number"}, number)


def _joined_numbers(words: list[Word]) -> list[Word]:
    """“Two hundred and forty-one” is 241. “One” and “two” alone stay words, since they are often no number."""
    out, at = list[Word](), 0
    while at < len(words):
        number, size = _spelled_number([word.shown for word in words[at : at + 12]])
        word = _number(number, words[at].start, words[at + size - 1].end) if size else words[at]
        word.shown = words[at].shown if size == 1 and number <= 2 else word.shown
        out.append(word)
        at += size or 1
    return out


def _spelled_number(words: list[str]) -> tuple[int, int]:
    """The number that the words start with, and how many words it takes."""
    total = part = size = 0
    room = 100
    for at, word in enumerate(words):
        if word in _SCALES:
            total, part, room = (total, max(part, 1) * 100, 100) if word == "hundred" else (max(part, 1) * 1000, 0, 100)
        elif _SPELLED.get(word, room) < room:
            part, room = part + _SPELLED[word], 10 if _SPELLED[word] >= 20 else 0
        elif size and size == at and (word, room) in (("-", 10), ("and", 100)):
            continue
        else:
            break
        size = at + 1
    return total + part, size


def _mark_names(turn: str, words: list[Word], names: Names) -> None:
    own = [stems(word.shown if word.kinds <= {"capital"} else turn[word.start : word.end][:200]) for word in words]
    for first in range(len(words)):
        run: tuple[str, ...] = ()
        for last in range(first, min(first + _LONGEST_NAME, len(words))):
            run += own[last]
            if own[first] and own[last] and (kinds := names.kinds.get(run)):
                for word in words[first : last + 1]:
                    word.kinds |= kinds
