"""Fitting new words into a text: spacing, letter case, and "a" or "an"."""

import regex

from explainer.text import UNSPACED, Edit, Input, Span, deletion

_ARTICLE = regex.compile(r"(?r)\b(an?) $", regex.IGNORECASE)
_SENTENCE_START = regex.compile(r"""(?r)(?:^|[.!?>]\s*|\n)["'“‘(\s]*$""")
_NEXT_WORD = regex.compile(r" ?(\p{L}+)")
_VOWEL_SOUND = regex.compile(r"(?!uni[^nm]|us[aeu]|ut[io]|eu|one\b|once)[aeiou]|hono|hones|hour|heir", regex.IGNORECASE)
_ENGLISH = regex.compile(r"\b(?:the|and|of|is|was|it|with|this|that|to)\b", regex.IGNORECASE)
_LOOK_BACK = 12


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
