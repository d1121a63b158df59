"""Each word's class, lemma and phrase: from spaCy's English model when it is installed, else from a dictionary."""

import importlib.util
import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from explainer.core.resources import prompt_file
from explainer.core.text import Field, Input, Span, is_word, word_spans
from explainer.methods.english.grammar import closed_class
from explainer.models.runtime import hub

SPACY_MODEL = "en_core_web_sm"
CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
_OPENS_PHRASE = ("ADP", "CCONJ", "SCONJ", "PUNCT")
_lock = threading.Lock()


@dataclass(frozen=True)
class Word:
    span: Span
    text: str
    """In lower case."""
    lemma: str
    kind: str
    """A Universal Dependencies word class."""
    phrase: Span
    """The word with what depends on it."""
    role: str
    """Its dependency label, or without a parse its class."""
    head: int | None = None
    """Where the word that it depends on starts. None without a parse."""


def is_quantifier(word: str) -> bool:
    return word in closed_class("quantifiers") or word.isdecimal()


def has_parser() -> bool:
    return all(importlib.util.find_spec(name) for name in ("spacy", SPACY_MODEL))


def parse(source: Input, field: Field) -> list[Word]:
    return _parse(source[field], field, has_parser())


@lru_cache(maxsize=256)
def _parse(text: str, field: Field, with_parser: bool) -> list[Word]:
    spans = [span._replace(field=field) for span in word_spans(Input(text))]
    words = [text[span.start : span.end].lower().replace("’", "'") for span in spans]
    return _by_spacy(text, spans, words) if with_parser else _by_dictionary(spans, words)


def _by_spacy(text: str, spans: list[Span], words: list[str]) -> list[Word]:
    parser: Any = hub.shared("spacy", lambda: importlib.import_module("spacy").load(SPACY_MODEL, exclude=["ner"]))
    with _lock:
        document = parser(text)
    parsed = []
    for span, word in zip(spans, words, strict=True):
        token = document.char_span(span.start, span.end, alignment_mode="expand")[0]
        last = token.right_edge
        phrase = Span(min(token.left_edge.idx, span.start), max(last.idx + len(last), span.end), span.field)
        parsed.append(Word(span, word, token.lemma_.lower(), token.pos_, phrase, token.dep_, token.head.idx))
    return parsed


def _by_dictionary(spans: list[Span], words: list[str]) -> list[Word]:
    from lemminflect import getAllLemmas

    lemmas, kinds = [getAllLemmas(word) for word in words], list[str]()
    for at, word in enumerate(words):
        after = lemmas[at + 1] if at + 1 < len(words) else {}
        kinds.append(_kind(word, set(lemmas[at]), kinds[-1] if kinds else "PUNCT", "NOUN" in after or "ADJ" in after))
    return [
        Word(span, word, lemmas[at].get(kind, [word])[0], kind, _phrase(spans, kinds, at), kind)
        for at, (span, word, kind) in enumerate(zip(spans, words, kinds, strict=True))
    ]


def _kind(word: str, possible: set[str], before: str, is_before_noun: bool) -> str:
    if not is_word(word):
        return "PUNCT"
    stem, _, clitic = word.partition("'")
    closed = [kind for kind, members in prompt_file("grammar")["classes"].items() if stem in members.split()]
    if word.endswith("n't") or (clitic and closed):
        return "AUX"
    if closed or word.isdecimal():
        return closed[0] if closed else "NUM"
    if "ADJ" in possible and (is_before_noun or before in ("AUX", "ADV", "CCONJ")):
        return "ADJ"
    is_inflected = word.endswith(("s", "ed"))
    if "VERB" in possible and (before in ("PRON", "AUX") or (before in ("NOUN", "ADV") and is_inflected)):
        return "VERB"
    return next((kind for kind in ("NOUN", "ADJ", "VERB", "ADV") if kind in possible), "NOUN")


def _phrase(spans: list[Span], kinds: list[str], at: int) -> Span:
    """A noun or adjective takes the modifiers before it, and a preposition or conjunction what follows."""
    first = last = at
    takes = {"NOUN": ("DET", "ADJ", "ADV", "NUM"), "ADJ": ("ADV",)}.get(kinds[at], ())
    while first and kinds[first - 1] in takes and kinds[first] != "DET":
        first -= 1
    if kinds[at] in _OPENS_PHRASE[:-1]:
        ends = (*_OPENS_PHRASE, "AUX", "VERB") if kinds[at] == "ADP" else ("PUNCT",)
        while last + 1 < len(kinds) and (kinds[last + 1] not in ends or last == at) and kinds[last + 1] != "PUNCT":
            last += 1
    return spans[first]._replace(end=spans[last].end)


def within(words: list[Word], span: Span) -> list[Word]:
    return [word for word in words if span.start < span.end and word.span.overlaps(span)]


def could_replace(new: str, old: Word) -> bool:
    """Whether the dictionary allows a word the old one's class and ending. An unknown word may be a noun."""
    from lemminflect import getAllLemmas

    lemmas = getAllLemmas(new) or {"NOUN": (new,)}
    if old.kind not in ("NOUN", "VERB", "ADJ", "ADV"):
        return True
    return old.kind in lemmas and (
        old.kind != "VERB" or all(new.endswith(e) == old.text.endswith(e) for e in ("s", "ing"))
    )
