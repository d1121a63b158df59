"""Which control code an edit has."""

from collections import Counter
from dataclasses import dataclass

from explainer.core.text import Input, is_word
from explainer.methods.counterfactuals.changes import changes
from explainer.methods.counterfactuals.method import Code
from explainer.methods.english.grammar import is_negator
from explainer.methods.english.syntax import CONTENT, Word, is_quantifier, parse, within

_PRECEDENCE: tuple[Code, ...] = ("negation", "quantifier", "restructure", "lexical", "resemantic", "insert", "delete")
_MOST_SPANS = 4
_LOCAL_WORDS = 5
_ROLES_KEPT = 0.75


@dataclass(frozen=True)
class Tagged:
    text: Input
    code: Code | None
    lemmas: frozenset[str]
    """Of the words removed and added."""
    roles: frozenset[str]


def tag(source: Input, edit: Input) -> Tagged:
    parts, keeps_structure = [], True
    found = changes(source, edit)
    for field in {change.old.field for change in found}:
        before, after = parse(source, field), parse(edit, field)
        own = [(within(before, old), within(after, new)) for old, new in found if old.field == field]
        kept = zip(_rest(before, [old for old, _ in own]), _rest(after, [new for _, new in own]), strict=True)
        same = [old.role == new.role for old, new in kept if old.head is not None and is_word(old.text)]
        keeps_structure &= len(same) - sum(same) <= max(1, (1 - _ROLES_KEPT) * len(same))
        parts += [([w for w in old if is_word(w.text)], [w for w in new if is_word(w.text)]) for old, new in own]
    parts = [(old, new) for old, new in parts if old or new]
    code: Code | None
    if not 0 < len(parts) <= _MOST_SPANS:
        code = None
    elif _moves_content(parts):
        code = "shuffle"
    else:
        codes = [_code(old, new, keeps_structure) for old, new in parts]
        code = None if None in codes else next(code for code in _PRECEDENCE if code in codes)
    words = [word for old, new in parts for word in (*old, *new)]
    roles = frozenset(word.role for old, new in parts for word in old or new)
    return Tagged(edit, code, frozenset(word.lemma for word in words), roles)


def _rest(words: list[Word], changed: list[list[Word]]) -> list[Word]:
    gone = {word.span for some in changed for word in some}
    return [word for word in words if word.span not in gone]


def _moves_content(parts: list[tuple[list[Word], list[Word]]]) -> bool:
    olds, news = ([{w.text for w in part[side] if w.kind in CONTENT} for part in parts] for side in (0, 1))
    return any((old - news[i]) & (new - olds[j]) for i, old in enumerate(olds) for j, new in enumerate(news))


def _code(old: list[Word], new: list[Word], keeps_structure: bool) -> Code | None:
    is_local = max(len(old), len(new)) <= _LOCAL_WORDS
    if is_local and sum(is_negator(w.text) for w in old) != sum(is_negator(w.text) for w in new):
        return "negation"
    if is_local and _quantifiers(old) != _quantifiers(new):
        return "quantifier"
    if old and new and _is_same_verb(old, new):
        return "restructure"
    if not keeps_structure:
        return None
    if not old or not new:
        return "delete" if old else "insert"
    if len(old) == len(new) == 1:
        return "lexical"
    return "resemantic" if is_local else None


def _quantifiers(words: list[Word]) -> Counter[str]:
    return Counter(word.text for word in words if is_quantifier(word.text))


def _is_same_verb(old: list[Word], new: list[Word]) -> bool:
    """In another tense or voice. Only auxiliaries and words that were there may come with it."""
    from lemminflect import getAllLemmas

    def verbs(word: Word) -> set[str]:
        lemmas = getAllLemmas(word.text)
        return {*lemmas.get("VERB", ()), *lemmas.get("AUX", ())}

    pairs = [(a, b) for a in old for b in new if a.text != b.text and verbs(a) & verbs(b)]
    others = [w for w in new if w.kind in CONTENT and w.text not in {a.text for a in old}]
    return any({a.kind, b.kind} & {"VERB", "AUX"} and others in ([], [b]) for a, b in pairs)
