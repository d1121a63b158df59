"""Fitting new words into a text: spacing, letter case, "a" or "an", and word class."""

from contextlib import nullcontext
from functools import cache, lru_cache

import regex

from explainer.core import progress
from explainer.core.resources import prompt_file
from explainer.core.text import UNSPACED, Edit, Input, Span, deletion

_ARTICLE = regex.compile(r"(?r)\b(an?) $", regex.IGNORECASE)
_SENTENCE_START = regex.compile(r"""(?r)(?:^|[.!?>]\s*|\n)["'“‘(\s]*$""")
_NEXT_WORD = regex.compile(r" ?(\p{L}+)")
_VOWEL_SOUND = regex.compile(r"(?!uni[^nm]|us[aeu]|ut[io]|eu|one\b|once)[aeiou]|hono|hones|hour|heir", regex.IGNORECASE)
_ENGLISH = regex.compile(r"\b(?:the|and|of|is|was|it|with|this|that|to)\b", regex.IGNORECASE)
_CLITIC = regex.compile(r"'(?:s|re|ve|ll|d|m)$")
_LOOK_BACK = 12
_WHOLLY_CLOSED = {"PRON", "CCONJ"}
_QUALIFIERS = {"JJ", "RB"}


def article_before(source: Input, span: Span) -> Span | None:
    text = source[span.field]
    match = _ARTICLE.search(text, max(0, span.start - _LOOK_BACK), span.start)
    # "a" and "an" are other words in other languages.
    is_english = text.isascii() or _ENGLISH.search(text)
    return Span(match.start(1), match.end(1), span.field) if match and is_english else None


def fitted(source: Input, span: Span, words: str) -> tuple[Edit, ...]:
    """The edits that put `words` at `span`: that one, and what it asks of its neighbours."""
    text, old = source[span.field], span.of(source)
    following = _NEXT_WORD.match(text, span.end)
    opens = bool(_SENTENCE_START.search(text[max(0, span.start - _LOOK_BACK) : span.start]))
    capital = opens and text[span.start : span.start + 1].isupper()
    edits = []
    if not words:
        edit = deletion(source, span)
        if capital and following and following[1].islower():
            edit = Edit(span._replace(end=following.end()), following[1].capitalize())
        edits.append(edit)
    else:
        words = _cased(words, old, text, capital)
        space = "" if regex.match(UNSPACED, words) else " "
        if old:
            edits.append(Edit(span, words))
        elif capital and following and following[1].istitle() and following[1] != "I":
            edits.append(Edit(span._replace(end=following.end()), f"{words} {following[1].lower()}"))
        else:
            edits.append(Edit(span, words + space))
    if (article := article_before(source, span)) and (sound := words or (following[1] if following else "")):
        right = article.of(source)[0] + ("n" if _VOWEL_SOUND.match(sound) else "")
        if right.lower() != article.of(source).lower():
            edits.append(Edit(article, right.upper() if text.isupper() else right))
    return tuple(edits)


def _cased(words: str, old: str, text: str, capital: bool) -> str:
    if text.isupper() or (len(old) > 3 and old.isupper()):
        return words.upper()
    if text.islower():
        return words.lower()
    return words[0].upper() + words[1:] if capital or (old.istitle() and old != "I") else words


@cache
def closed_class(name: str) -> frozenset[str]:
    return frozenset(prompt_file("grammar")[name].split())


def is_negator(word: str) -> bool:
    return word in closed_class("negators") or word.endswith(("n't", "n’t"))


def affirmed(negator: str) -> list[str]:
    """What can stand in a negator's place when the negation is taken away."""
    key = negator.lower().replace("’", "'")
    return list(prompt_file("grammar")["affirmed"].get(key, [negator[:-3]] if key.endswith("n't") else []))


def takes_not(word: str) -> bool:
    """Whether it is a form of "be" or a modal verb that "not" can follow."""
    return word.replace("’", "'") in closed_class("before_not")


def could_stand_for(new: str, old: str) -> bool:
    """Whether an English dictionary gives both words a class and ending in common. Any word may replace a stranger."""
    forms = _forms(old.lower().replace("’", "'"))
    return not forms or bool(forms & _forms(new.lower()))


def could_go(phrase: str) -> bool:
    """Whether it may be only adjectives and adverbs, which a sentence can do without."""
    return all(not (forms := _forms(word)) or forms & _QUALIFIERS for word in phrase.lower().split())


def opposites(word: str) -> list[str]:
    """An English adjective or adverb with a negative affix added or taken away, where the dictionary has it."""
    word, affixes = word.lower(), prompt_file("grammar")["negative_prefixes"].split()
    made = [word.removeprefix(affix) if word.startswith(affix) else affix + word for affix in affixes]
    made += [regex.sub(r"ful(?=ly$|$)", "less", word), regex.sub(r"less(?=ly$|$)", "ful", word)]
    return [other for other in made if other != word and len(other) > 3 and _forms(other) & _forms(word) & _QUALIFIERS]


@lru_cache(maxsize=50_000)
def _forms(word: str) -> frozenset[str]:
    """The Penn Treebank tags that a word can have. Participles also serve as adjectives."""
    import lemminflect

    if word.endswith("n't") or word == "cannot":
        return _forms(affirmed(word)[0])
    if _CLITIC.search(word):
        # "they're" is two words, and no single one does the work of both.
        return frozenset({"contraction"})
    classes = {name for name, members in prompt_file("grammar")["classes"].items() if word in members.split()}
    if classes & _WHOLLY_CLOSED:
        return frozenset(classes)
    # The dictionary is read at the first lookup.
    with progress.loading() if not _forms.cache_info().currsize else nullcontext():
        tags = {
            tag
            for kind, lemmas in lemminflect.getAllLemmas(word).items()
            for lemma in lemmas
            for tag, spellings in lemminflect.getAllInflections(lemma, kind).items()
            if word in spellings
        }
        lemminflect.getAllInflections("be")
    tags |= {"RB"} if "ADV" in classes or word in ("not", "never") else set()
    return frozenset(classes | tags | ({"JJ"} if tags & {"VBD", "VBN", "VBG"} else set()))
