"""Built-in concepts: a text rewritten once with each of two values, so that opposite changes never cancel."""

import random
from collections.abc import Callable

import regex

from explainer.core.resources import prompt_file
from explainer.core.settings import Settings
from explainer.core.text import Edit, Input, Span, apply_edits, name_key, sentence_spans, tokens, word_spans
from explainer.methods.english.grammar import fitted
from explainer.models.helpers.fluency import fluency

Versions = tuple[Input, Input] | None
"""With the first value and with the second. None when the text does not speak of the concept."""

# After these, "her" is an object and "his" stands alone.
_NO_NOUN = regex.compile(
    r"\s*(?:$|[^\w\s]|(?:to|a|an|the|and|or|but|in|on|at|for|with|that|as|up|out|off|so|about|if|when|again|too|from|by|"
    r"is|was|my|your|his|her|their|our|this|what|how|very|back|down|because|twice|once)\b)",
    regex.IGNORECASE,
)
_CONTEXT = 120
_PERSONAL = {"i", "i'm", "he", "he's", "she", "she's", "who"}
_YEARS = regex.compile(
    r"\b(\d{1,2})(?=[- ]years?[- ]old\b(?: (\w+))?)|(?<=\b(?:aged|age of|I am|I'm) )(\d{2})\b(?=[.,;]| and|$)", regex.I
)


def _cased(new: str, old: str) -> str:
    return new.upper() if old.isupper() and len(old) > 1 else new.capitalize() if old[0].isupper() else new.lower()


def _pairs(line: str) -> list[list[str]]:
    return [pair.split("/") for pair in line.split()]


def _swaps(line: str, side: int) -> dict[str, str]:
    return {pair[1 - side]: pair[side] for pair in reversed(_pairs(line))}


def _names(sex: str, group: int | None = None) -> list[str]:
    groups = prompt_file("concepts")["names"][sex]
    return " ".join(groups if group is None else [groups[group]]).split()


def _words(source: Input) -> list[tuple[Span, str]]:
    """Each word without its "'s" or "'ll"."""
    stems = [(span, regex.split(r"['’]", span.of(source))[0]) for span in word_spans(source)]
    return [(span._replace(end=span.start + len(stem)), stem) for span, stem in stems if stem]


def _is_name(word: str, names: list[str], source: Input) -> bool:
    return word in names or (source.joined.islower() and word.capitalize() in names)


def _another(name: str, names: list[str], source: Input) -> str:
    """The same stand-in wherever a name recurs in a text."""
    return _cased(random.Random(f"{source.joined} {name.lower()}").choice(names), name)


def _both(source: Input, edits: Callable[[int], list[Edit]]) -> Versions:
    first, second = (apply_edits(source, edits(side)) for side in (0, 1))
    return (first, second) if first != second else None


def _pronoun(source: Input, span: Span, choices: tuple[str, str], settings: Settings | None) -> str:
    """The words "her" and "his" have two counterparts each: one stands alone, and one goes before a noun."""
    if _NO_NOUN.match(source[span.field], span.end):
        return choices[0]
    if not settings or not settings.fluency:
        return choices[1]
    # Only a reader of the sentence can tell "saw her yesterday" from "saw her brother".
    sentence = next(one for one in sentence_spans(source) if one.overlaps(span))
    before, after = sentence._replace(end=span.start).of(source), sentence._replace(start=span.end).of(source)
    texts = [f"{before[-_CONTEXT:]}{_cased(new, span.of(source))}{after[:_CONTEXT]}" for new in choices]
    alone, possessive = fluency(settings.fluency, settings.trust_remote_code).surprisal(texts)
    return choices[0] if alone[0] < possessive[0] else choices[1]


def gender(source: Input, settings: Settings | None = None) -> Versions:
    sexes = prompt_file("concepts")["gender"]["values"]

    def edits(side: int) -> list[Edit]:
        swaps, found = _swaps(prompt_file("concepts")["gender"]["pairs"], side), []
        for span, word in _words(source):
            if word.lower() == ("her", "his")[side]:
                choices = (("him", "his"), ("hers", "her"))[side]
                found.append(Edit(span, _cased(_pronoun(source, span, choices, settings), word)))
            elif new := (swaps | ({"hers": "his"}, {"him": "her"})[side]).get(word.lower()):
                found.append(Edit(span, _cased(new, word)))
            for group in (0, 1):
                if _is_name(word, _names(sexes[1 - side], group), source):
                    found.append(Edit(span, _another(word, _names(sexes[side], group), source)))
        return found

    return _both(source, edits)


def names(source: Input, _: Settings | None = None) -> Versions:
    def edits(side: int) -> list[Edit]:
        return [
            Edit(span, _another(word, _names(sex, side), source))
            for span, word in _words(source)
            for sex in ("male", "female")
            if _is_name(word, _names(sex, 1 - side), source)
        ]

    return _both(source, edits)


def age(source: Input, _: Settings | None = None) -> Versions:
    """Of people only: an old hotel is left as it is."""
    wording, words = prompt_file("concepts")["age"], _words(source)
    people = set(wording["people"].split())

    def edits(side: int) -> list[Edit]:
        found: list[Edit] = []
        for at, (span, word) in enumerate(words):
            is_of_person = at + 1 < len(words) and words[at + 1][1].lower() in people
            is_in_years = at > 0 and regex.search(r"years?[- ]$", source[span.field][: span.start])
            swaps = _swaps(wording["nouns"], side) | (
                _swaps(wording["pairs"], side) if is_of_person and not is_in_years else {}
            )
            found += fitted(source, span, swaps[word.lower()]) if word.lower() in swaps else ()
        for field in source.fields:
            for match in _YEARS.finditer(source[field]):
                near = {word.lower() for word in tokens(source[field][max(0, match.start() - 24) : match.start()])[-4:]}
                if ({match[2].lower()} if match[2] and match[2].lower() != "and" else near) & (people | _PERSONAL):
                    found.append(Edit(Span(match.start(), match.end(), field), str(wording["years"][side])))
        return found

    return _both(source, edits)


BUILT_IN: dict[str, Callable[[Input, Settings | None], Versions]] = {"gender": gender, "names": names, "age": age}


def built_in(description: str) -> str | None:
    wording = prompt_file("concepts")
    return next((n for n in BUILT_IN if name_key(description) in map(name_key, (n, *wording[n]["also"]))), None)
