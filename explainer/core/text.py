"""Inputs, their words and sentences by character offset, and edits by splicing."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import regex
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from explainer.core import limits
from explainer.core.errors import ExplainerError

Field = Literal["text", "text_pair"]

# In scripts written without spaces each character is a unit, but for Chinese; so is each emoji or mark elsewhere.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
SOME = 12
_NEAREST = 4
_LETTERS = rf"(?:(?!{UNSPACED})\w)+"
_WORD = regex.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*|(?!\s)\X")
_NEGATIONS = ("not", "no", "never", "nothing", "nobody", "none", "neither", "nor", "cannot", "without")
_CHINESE_WORD = regex.compile(rf"\p{{Han}}+|{_WORD.pattern}")
_HAN, _KANA = regex.compile(r"\p{Han}"), regex.compile(r"[\p{Hiragana}\p{Katakana}]")
# A full stop ends no sentence after an initial, a common abbreviation, or a German ordinal such as "am 3."
_ABBREVIATED = r"\p{L}|Mrs?|Ms|Dr|Prof|St|vs|bzw|ca|evtl|ggf|inkl|zzgl|Nr|Str|(?i:[aiv]o?m|zu[mr]|de[mnr]|bis|ab) \d\d?"
_CLOSING = r"""["'”’“»«)」』）]*"""
_SENTENCE_END = regex.compile(
    rf"(?:(?<!\b(?:{_ABBREVIATED}))\.++|[!?]++){_CLOSING}(?=\s|<)|[^\P{{STerm}}.!?]+[”’」』）]*|[!?]+(?=\p{{Han}})|\n|(?:<br\s*/?>)+"
)


@dataclass(frozen=True, slots=True)
class Input:
    """What a classifier reads: one text, or a pair."""

    text: str
    text_pair: str | None = None

    @property
    def fields(self) -> tuple[Field, ...]:
        return ("text",) if self.text_pair is None else ("text", "text_pair")

    @property
    def prose(self) -> str:
        """Both fields as running text, for a language model."""
        return " ".join(self[field] for field in self.fields)

    @property
    def joined(self) -> str:
        return self.text if self.text_pair is None else f"{self.text} ‖ {self.text_pair}"

    def __getitem__(self, field: Field) -> str:
        return self.text if field == "text" else self.text_pair or ""

    def with_field(self, field: Field, value: str) -> "Input":
        return replace(self, text=value) if field == "text" else replace(self, text_pair=value)

    def as_json(self) -> dict[str, str]:
        return {field: self[field] for field in self.fields}

    def checked(self) -> "Input":
        for field in self.fields:
            if not self[field].strip():
                raise ExplainerError("The text is empty, so there is nothing to classify.")
            limits.check("The text", len(self[field]), limits.TEXT_CHARACTERS, "characters")
            if regex.search(r"\p{Cs}", self[field]):
                raise ExplainerError("The text holds bytes that are not valid Unicode.")
        return self


class Span(NamedTuple):
    start: int
    end: int
    field: Field = "text"

    def of(self, source: Input) -> str:
        return source[self.field][self.start : self.end]

    def shifted(self, by: int) -> "Span":
        return self._replace(start=self.start + by, end=self.end + by)

    def overlaps(self, other: "Span") -> bool:
        return self.field == other.field and self.start < other.end and other.start < self.end


class Edit(NamedTuple):
    """Put `new` in place of `span`. An empty span inserts, and an empty `new` deletes."""

    span: Span
    new: str


def tokens(text: str) -> list[str]:
    """Words and punctuation marks."""
    if text.isascii() or not _HAN.search(text) or _KANA.search(text):
        return _WORD.findall(text)
    import rjieba

    return [
        word for run in _CHINESE_WORD.findall(text) for word in (rjieba.cut(run) if _HAN.fullmatch(run[-1]) else [run])
    ]


def is_word(token: str) -> bool:
    return any(character.isalnum() for character in token)


def is_sign(token: str) -> bool:
    """A word, an emoji or another symbol, but no punctuation."""
    return is_word(token) or regex.match(r"\p{S}", token) is not None


def is_negation(token: str) -> bool:
    return token.lower() in _NEGATIONS or token.lower().endswith(("n't", "n’t"))


def is_content_word(token: str) -> bool:
    """Neither a mark nor an English function word. Negations count, since a label can rest on one."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return is_word(token) and (token.lower() not in ENGLISH_STOP_WORDS or token.lower() in _NEGATIONS)


def word_spans(source: Input) -> list[Span]:
    spans = []
    for field in source.fields:
        end = 0
        for token in tokens(source[field]):
            end = (start := source[field].index(token, end)) + len(token)
            spans.append(Span(start, end, field))
    return spans


def sentence_spans(source: Input) -> list[Span]:
    spans = []
    for field in source.fields:
        text, start = source[field], 0
        for end in [*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]:
            piece = text[start:end]
            if piece.strip():
                spans.append(Span(end - len(piece.lstrip()), start + len(piece.rstrip()), field))
            start = end
    return spans


def phrase_pattern(phrase: str) -> "regex.Pattern[str]":
    """Matches a phrase as whole words, in any letter case and with any spacing."""
    gap = r"\s*" if regex.search(UNSPACED, phrase) else r"\s+"
    body = gap.join(regex.escape(part) for part in phrase.split()).replace("’", "'").replace("'", "['’]")
    edge = rf"(?!{UNSPACED})\w"
    before = rf"(?<!{edge})" if regex.match(edge, phrase.strip()[:1]) else ""
    after = rf"(?!{edge})" if regex.match(edge, phrase.strip()[-1:]) else ""
    return regex.compile(before + (body or "(?!)") + after, regex.IGNORECASE)


def find_phrase(source: Input, phrase: str) -> list[Span]:
    pattern = phrase_pattern(phrase)
    return [
        Span(match.start(), match.end(), field) for field in source.fields for match in pattern.finditer(source[field])
    ]


def apply_edits(source: Input, edits: Iterable[Edit]) -> Input:
    """Splice edits that do not overlap. Every other character stays as it is."""
    ordered = sorted(edits)
    for field in source.fields:
        text, pieces, at = source[field], [], 0
        for span, new in ordered:
            if span.field == field:
                pieces += [text[at : span.start], new]
                at = max(at, span.end)
        source = source.with_field(field, "".join(pieces) + text[at:])
    return source


def deletion(source: Input, span: Span) -> Edit:
    """Delete a span with one of the spaces around it, so that its neighbours neither join nor drift apart."""
    text, (start, end, field) = source[span.field], span
    before, after = text[start - 1 : start], text[end : end + 1]
    if before == " " and not after.isalnum():
        start -= 1
    elif after == " " and not before:
        end += 1
    return Edit(Span(start, end, field), " " if before.isalnum() and after.isalnum() and " " in text else "")


def read_parts(spans: list[Span], unread: list[Span]) -> list[Span]:
    """The spans, cut down to what lies inside the model's window."""
    for cut in unread:
        spans = [
            (span._replace(end=cut.start) if cut.start else span._replace(start=cut.end))
            if span.overlaps(cut)
            else span
            for span in spans
        ]
    return [span for span in spans if span.start < span.end]


def without(source: Input, spans: Iterable[Span]) -> Input:
    """The input with these spans deleted."""
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.field, span.start)):
        last = merged[-1] if merged else None
        if last and last.field == span.field and not source[span.field][last.end : span.start].strip():
            merged[-1] = last._replace(end=max(last.end, span.end))
        else:
            merged.append(span)
    return apply_edits(source, [deletion(source, span) for span in merged])


def share_changed(before: Input, after: Input) -> float:
    """Word-level edit distance over the length of the source."""
    old, new = ([tokens(source[field].lower()) for field in before.fields] for source in (before, after))
    distance = sum(Levenshtein.distance(a, b) for a, b in zip(old, new, strict=True))
    return distance / max(1, sum(map(len, old)))


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """As in a sentence: "a, b and c"."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def some_of(items: Sequence[str], conjunction: str = "and") -> str:
    """Likewise, but a long list folds."""
    return listed(
        [*items[: SOME - 2], f"{len(items) - SOME + 2:,} others"] if len(items) > SOME else items, conjunction
    )


def nearest(name: str, names: Iterable[str]) -> str:
    """For an error about a name that does not exist."""
    known = list(names)
    close = [match for match, _, _ in process.extract(name, known, processor=name_key, limit=_NEAREST)]
    if 0 < len(known) <= 2 * _NEAREST:
        return f"Choose from {quoted([*close, *(other for other in known if other not in close)], 'or')}."
    return f"The nearest {'are' if len(close) > 1 else 'is'} {quoted(close)}." if close else "There are none."


def quoted(items: Iterable[str], conjunction: str = "and") -> str:
    return listed([f"“{item}”" for item in items], conjunction)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(text: str, length: int = 160) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def percent(share: float) -> str:
    """Never rounds to a certainty that was not measured."""
    if 0.995 <= share < 1 or 0 < share < 0.0095:
        return (
            f"{min(max(share, 0.001), 0.999):.1%}" if 0.0005 <= share < 0.9995 else ">99.9%" if share > 0.5 else "<0.1%"
        )
    return f"{share:.0%}"


def plain_key(source: Input) -> str:
    """The same for texts that differ only in letter case and spacing."""
    return " ".join(source.joined.casefold().split())


def name_key(name: str) -> str:
    """A label or header without letter case, spacing and underscores, for matching."""
    return regex.sub(r"[\s_\ufeff]+|(?<=\w)-", "", unicodedata.normalize("NFKC", name)).casefold()


def positive_label(labels: Sequence[str]) -> int:
    """Of two, the one that a false positive is given: "spam" beside "not spam", and otherwise the second."""
    is_denial = regex.match(r"(?i)(?:not?|non)[\W_]|no$|neg", labels[1]) or name_key(labels[0]).startswith("pos")
    return 0 if is_denial else 1
