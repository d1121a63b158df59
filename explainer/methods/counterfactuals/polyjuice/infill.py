"""The local back end: the filler writes words into blanks, and English grammar rules make the other codes."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, zip_longest
from typing import TypeVar

import torch

from explainer.core.resources import prompt_file
from explainer.core.text import Input, Span, apply_edits, tokens
from explainer.methods.counterfactuals.method import Code, EditRequest
from explainer.methods.counterfactuals.polyjuice.blanks import editable_words
from explainer.methods.counterfactuals.word_search.slots import Edits, Layout
from explainer.methods.english.grammar import affirmed, closed_class, is_negator
from explainer.methods.english.syntax import CONTENT, Word, could_replace, is_quantifier
from explainer.models.helpers.filler import filler

_PLACES = 4
_FILLS = 2
_MOST = 8
_PER_LIKENESS = 6.0
_SUBJECTS = ("NOUN", "PROPN", "PRON", "ADV")
_PHRASES = (("ADJ", "NOUN"), ("NOUN", "NOUN"), ("ADV", "ADJ"), ("ADV", "VERB"))
T = TypeVar("T")
Fill = tuple[Span, str]


class Infiller:
    def __init__(self, request: EditRequest, shuffler: random.Random, breadth: int) -> None:
        self._request, self._shuffler, self._breadth = request, shuffler, breadth
        self._layout = Layout(request)
        self._filler = filler(request.settings, request.source)
        whole = set(self._layout.words)
        # Half of a hyphenated compound is left alone.
        self._words = [word for word in editable_words(request) if word.span in whole]

    def edits(self, code: Code, blanks: Sequence[Span]) -> list[Input]:
        """Candidates meant to have this code. The caller checks that they do."""
        changes: list[list[Fill]] = list(self._in_blanks(code, blanks)) if blanks else []
        own: list[list[Fill]] = getattr(self, f"_{code}")()
        texts = [self._applied(fills) for fills in [*changes, *own[: _MOST * self._breadth]]]
        return [text for text in dict.fromkeys(texts) if text]

    def _edits(self, fills: Sequence[Fill]) -> Edits | None:
        moves = [self._layout.move(span, words, 0.0) for span, words in fills]
        return tuple(edit for move in moves if move for edit in move.edits) if all(moves) else None

    def _applied(self, fills: Sequence[Fill]) -> Input | None:
        edits = self._edits(fills)
        return apply_edits(self._request.source, edits) if edits else None

    def _some(self, spans: Sequence[Span]) -> list[Span]:
        unique = list(dict.fromkeys(spans))
        return self._shuffler.sample(unique, min(len(unique), _PLACES * self._breadth))

    def _beside(self, word: Word, step: int) -> Word | None:
        span = self._layout.neighbour(word.span, step)
        return next((other for other in self._words if other.span == span), None)

    def _fills(
        self, spans: Sequence[Span], patterns: Sequence[str], wanted: Callable[[str], bool], draft: Edits = ()
    ) -> list[list[tuple[str, float]]]:
        """For each span, the best words for the first "_" of its pattern, with their log-probabilities."""
        source = self._request.source
        blanks = [self._layout.blank(span, draft, None, p) for span, p in zip(spans, patterns, strict=True)]
        found = []
        for span, pattern, row in zip(spans, patterns, self._filler.log_probabilities(blanks), strict=True):
            old, text = span.of(source), source[span.field]
            near = tokens(text[max(0, span.start - 30) : span.start])[-1:] + tokens(text[span.end : span.end + 30])[:1]
            taken = {word.lower()[:5] for word in [*near, *tokens(old), *pattern.split()]}
            scores = row + _PER_LIKENESS * self._filler.likeness(old if pattern == "_" else "")
            # The last new word takes over from the last old one, so it must be of the same class.
            last = next((w for w in self._words if old and (w.span.field, w.span.end) == (span.field, span.end)), None)
            must_fit = last if pattern.count("_") == 1 and wanted is _is_content else None
            fills = []
            for at in torch.topk(scores, min(200, len(scores))).indices.tolist():
                word = self._filler.words[at]
                is_new = word.lower()[:5] not in taken and (word.islower() or not text.islower())
                if is_new and wanted(word.lower()) and (must_fit is None or could_replace(word.lower(), must_fit)):
                    taken.add(word.lower()[:5])
                    fills.append((word, float(row[at])))
            found.append(fills[: _FILLS * self._breadth])
        return found

    def _one_word(self, spans: Sequence[Span], wanted: Callable[[str], bool]) -> list[list[Fill]]:
        options = zip(spans, self._fills(spans, ["_"] * len(spans), wanted), strict=True)
        ranked = sorted(((-score, span, word) for span, fills in options for word, score in fills))
        return [[(span, word)] for _, span, word in ranked]

    def _two_words(self, spans: Sequence[Span]) -> list[list[Fill]]:
        options = zip(spans, self._fills(spans, ["_ _"] * len(spans), _is_plain), strict=True)
        firsts = [(span, fills[0][0]) for span, fills in options if fills]
        seconds = self._fills([span for span, _ in firsts], [f"{word} _" for _, word in firsts], _is_content)
        return [[(span, f"{a} {b}")] for (span, a), fills in zip(firsts, seconds, strict=True) for b, _ in fills]

    def _in_blanks(self, code: Code, blanks: Sequence[Span]) -> Iterator[list[Fill]]:
        """The user's blanks, each filled as a whole."""
        source, filled = self._request.source, [span for span in blanks if span.start < span.end]
        if code == "delete":
            yield from ([(span, "")] for span in filled)
        elif code == "negation":
            yield from ([(_gap(span), word)] for span in blanks for word in ("not", "never"))
        elif code in ("insert", "quantifier"):
            yield from self._one_word([_gap(s) for s in blanks], _is_plain if code == "insert" else is_quantifier)
        elif code == "resemantic":
            yield from self._two_words(filled) + self._one_word([s for s in filled if " " in s.of(source)], _is_plain)
        if code in ("lexical", "insert") and len(blanks) > 1:
            # Left to right, so that each word is chosen beside those before it.
            for fills in self._one_word(blanks[:1], _is_plain):
                for span in blanks[1:]:
                    (options,) = self._fills([span], ["_"], _is_plain, self._edits(fills) or ())
                    fills += [(span, word) for word, _ in options[:1]]
                yield fills

    def _lexical(self) -> list[list[Fill]]:
        content = [word for word in self._words if word.kind in CONTENT and _is_plain(word.text)] or self._words
        return self._one_word(self._some([word.span for word in content]), _is_content)

    def _resemantic(self) -> list[list[Fill]]:
        pairs = [(a, b) for a in self._words if (b := self._beside(a, 1)) and _is_plain(a.text) and _is_plain(b.text)]
        # Two words that belong together come first, then a word with what leads up to it, then any two.
        tiers = [
            [(a, b) for a, b in pairs if (a.kind, b.kind) in _PHRASES],
            [(a, b) for a, b in pairs if a.kind not in CONTENT and b.kind in CONTENT],
            pairs,
        ]
        spans = [span for tier in tiers for span in self._some([a.span._replace(end=b.span.end) for a, b in tier])]
        spans = list(dict.fromkeys(spans))[: (_PLACES - 1) * self._breadth]
        return _alternating(self._two_words(spans), self._one_word(spans, _is_content))

    def _insert(self) -> list[list[Fill]]:
        gaps = [_gap(word.span) for word in self._words if word.kind in ("NOUN", "ADJ", "VERB")]
        return self._one_word(self._some(gaps or [_gap(word.span) for word in self._words]), _is_content)

    def _delete(self) -> list[list[Fill]]:
        modifiers, phrases = [], []
        for word in self._words:
            after = self._beside(word, 1)
            if word.kind == "ADV" or (word.kind == "ADJ" and after and after.kind in ("NOUN", "ADJ")):
                modifiers.append(word.span)
            elif word.kind in ("ADP", "SCONJ") and word.phrase != word.span and word.text not in ("of", "to"):
                phrases.append(word.phrase)
            elif word.kind == "CCONJ" and after:
                phrases.append(word.span._replace(end=max(word.phrase.end, after.phrase.end)))
        rest = [
            word.phrase if word.kind == "ADP" else word.span
            for word in self._words
            if word.kind in ("ADP", "ADJ", "NOUN")
        ]
        spans = _alternating(self._some(modifiers), self._some(phrases))
        spans += self._some(rest) if len(spans) < 2 else []
        return [
            [(span, "")] for span in spans if not any(map(is_negator, tokens(span.of(self._request.source).lower())))
        ]

    def _negation(self) -> list[list[Fill]]:
        grammar, removals, verbs, others = prompt_file("grammar"), list[Fill](), list[Fill](), list[Fill]()
        for word in self._words:
            before, after, own = self._beside(word, -1), self._beside(word, 1), word.span.of(self._request.source)
            if forms := affirmed(own):
                removals += [(word.span, new) for new in forms]
            elif any(other and is_negator(other.text) for other in (before, after)):
                continue
            elif word.text in grammar["negated"]:
                verbs.append((word.span, grammar["negated"][word.text]))
            elif word.kind == "AUX" and word.text not in ("be", "been", "being") and not _is_main_verb(word, after):
                verbs.append((word.span, f"{own} not"))
            elif word.kind in ("VERB", "AUX") and not (before and before.kind in ("AUX", "ADP", "PART")):
                verbs += [(word.span, new) for new in _with_do_not(word)]
            elif word.kind in ("ADJ", "ADV") and not (before and before.kind in ("ADV", "ADJ", "DET")):
                others.append((_gap(word.span), "not"))
        self._shuffler.shuffle(others)
        opening = [(_gap(word.span), "not") for word in self._words[:1] if word.kind in ("DET", "ADP", *CONTENT)]
        # A "not" that belongs to no verb seldom reads well, so it is a last resort.
        spare = [*opening, *others] if self._breadth > 1 or not (removals or verbs) else []
        return [[fill] for fill in [*removals, *verbs[:5], *spare]]

    def _quantifier(self) -> list[list[Fill]]:
        spans = [word.span for word in self._words if is_quantifier(word.text)]
        plurals = [w for w in self._words if w.kind == "NOUN" and w.text != w.lemma]
        gaps = [_gap(w.phrase) for w in plurals] + [w.span for w in self._words if w.text in ("a", "an", "the")]
        return self._one_word(self._some(spans), is_quantifier) + self._one_word(self._some(gaps), is_quantifier)

    def _restructure(self) -> list[list[Fill]]:
        retensed, fills = prompt_file("grammar")["retensed"], []
        for word in self._words:
            before = self._beside(word, -1)
            if word.text in retensed:
                fills.append([(word.span, retensed[word.text])])
            elif word.kind == "VERB" and before and before.kind in _SUBJECTS and not word.text.endswith("ing"):
                forms = _forms(word)
                others = ("VBZ", "VBP") if word.text in forms.get("VBD", ()) else ("VBD",)
                fills += [[(word.span, forms[tense][0])] for tense in others if tense in forms]
        return fills

    def _shuffle(self) -> list[list[Fill]]:
        source, content = self._request.source, [word for word in self._words if word.kind in ("NOUN", "PROPN", "ADJ")]
        pairs = [
            (a, b)
            for a, b in combinations(content[:40], 2)
            if a.kind == b.kind and a.lemma != b.lemma and (a.text == a.lemma) == (b.text == b.lemma)
        ]
        self._shuffler.shuffle(pairs)
        return [[(a.span, b.span.of(source)), (b.span, a.span.of(source))] for a, b in pairs if self._beside(a, 1) != b]


def _gap(span: Span) -> Span:
    return span._replace(end=span.start)


def _is_plain(word: str) -> bool:
    """A negator or a quantifier would give the edit another code."""
    return not is_negator(word) and word not in closed_class("quantifiers")


def _is_content(word: str) -> bool:
    classes = prompt_file("grammar")["classes"]
    return _is_plain(word) and not any(word in classes[kind].split() for kind in classes if kind != "ADV")


def _is_main_verb(word: Word, after: Word | None) -> bool:
    """As in "has a plan", which is negated with "does not"."""
    return word.text in ("has", "have", "had", "do", "does", "did") and bool(
        after and after.kind in ("DET", "NOUN", "ADJ")
    )


def _forms(verb: Word) -> dict[str, tuple[str, ...]]:
    from lemminflect import getAllInflections

    return getAllInflections(verb.lemma, "VERB")


def _with_do_not(verb: Word) -> list[str]:
    forms = _forms(verb)
    helpers = [
        helper
        for tense, helper in (("VBZ", "does"), ("VBD", "did"), ("VBP", "do"))
        if verb.text in forms.get(tense, ())
    ]
    return [f"{helper} not {verb.lemma}" for helper in helpers[:1]] or [f"not {verb.text}"]


def _alternating(first: list[T], second: list[T]) -> list[T]:
    return [item for pair in zip_longest(first, second) for item in pair if item]
