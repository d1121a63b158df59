"""From a question to tokens: quotations set aside, typos mended, numbers as digits, and names recognised."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace

import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from explainer.core.resources import prompt_file
from explainer.data.dataset import NO_DATA, Dataset
from explainer.language.model_names import model_mentions
from explainer.language.quotes import quotations
from explainer.language.scan import COLUMN, ID, LABEL, QUOTE, Scan, Token, compiled
from explainer.language.spellings import id_key, id_spellings, loosely_named, partly_named

_TOKEN = regex.compile(
    r"(?:id|row|top|no|x)(?=\d+\b)|\d+(?:st|nd|rd|th)\b|\d*\.\d+(?!\w)|[1-9]\d{0,2},000\b|w/o\b|w/|\w+(?:['’]\w+)*|[<>!=]=|[^\w\s§]",
    regex.IGNORECASE,
)
_CHUNK = regex.compile(r"[\w#](?:[\w./:-]*\w)?")
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_UNITS = {word: n for n, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_TENS = {
    word: 10 * n
    for n, word in enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2)
}
_ENDINGS = (("s", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
_COMMON = 8
_LONG_NUMBER = 4
_SCALES = {"hundred": 100, "thousand": 1000}


def plain_words(text: str) -> list[str]:
    return [word.lower().replace("’", "'") for word in _TOKEN.findall(text)]


class Tokenizer:
    def __init__(
        self,
        vocabulary: Mapping[str, int],
        dictionary: Container[str],
        labels: Iterable[str],
        columns: Iterable[str] = (),
        dataset: Dataset = NO_DATA,
        names: Iterable[str] = (),
        models: Sequence[str] = (),
    ) -> None:
        """`vocabulary` counts the words of requests; `dictionary` holds real words, which are never "mended"."""
        self._dictionary, self._ids, self.vocabulary = dictionary, dataset, vocabulary
        self._id_spellings = id_spellings(dataset)
        self._parts = {
            mark: {name: plain_words(regex.sub(r"[_\W]+|(?<=\p{Ll})(?=\p{Lu})", " ", name)) for name in named}
            for mark, named in ((COLUMN, columns), (LABEL, labels))
        }
        self._models = models
        self._names: dict[tuple[str, ...], tuple[str, str]] = {}
        for mark, named in ((COLUMN, columns), (LABEL, labels)):
            for name in named:
                for spelling in (name, regex.sub(r"[_\W]+", " ", name)):
                    self._names[tuple(plain_words(spelling))] = (mark, name)
                if mark == LABEL and len(name) > 5 and name.lower() in ("positive", "negative", "neutral"):
                    self._names.setdefault((name[:3].lower(),), (mark, name))
                if mark == COLUMN and name.endswith("s"):
                    self._names.setdefault(tuple(plain_words(name[:-1])), (mark, name))
        self._names.pop((), None)
        own = Counter(word for words in [*self._names, *map(plain_words, names)] for word in words)
        self._values = {word for name in names for word in plain_words(name)}
        self._spellings = Counter(vocabulary) + Counter(dict.fromkeys(own, 50))
        self._targets = [word for word, _ in self._spellings.most_common() if word.isalpha() and len(word) > 2]

    def __call__(self, question: str, longest: int = 1_000, *, after_edit: bool = False) -> list[Token]:
        """A turn of more than `longest` tokens, quotations apart, is one quotation."""
        quoted = quotations(question)
        gaps = zip([0, *(q.end for q in quoted)], [*(q.start for q in quoted), len(question)], strict=True)
        if len(quoted) + sum(len(_TOKEN.findall(question, start, end)) for start, end in gaps) > longest:
            return [Token(QUOTE, 0, len(question), question)]
        tokens, at = [], 0
        for quotation in [*quoted, None]:
            end = quotation.start if quotation else len(question)
            tokens += _without_tallies(self._named(_numbers(self._words(question, at, end, after_edit), self._names)))
            if quotation:
                tokens.append(self._quoted_name(quotation, tokens))
                at = quotation.end
        return tokens

    def _quoted_name(self, quotation: Token, before: list[Token]) -> Token:
        """A label in quotation marks is still a label, unless it is spoken of as a word or a text."""
        mark, name = self._names.get(tuple(plain_words((quotation.value or "")[:100])), (None, None))
        spoken_of = "(?:<word_noun>|<contain>|predict|classify|replace|with|remove|(?:change|swap) §q (?:to|for|into))$"
        is_text = not before or compiled(spoken_of).search(" ".join(token.word for token in before[-3:]))
        return replace(quotation, word=mark, value=name, content=quotation.value) if mark and not is_text else quotation

    def _words(self, question: str, start: int, end: int, after_edit: bool) -> list[Token]:
        ids = [
            Token(ID, chunk.start(), chunk.end(), row_id)
            for chunk in _CHUNK.finditer(question, start, end)
            if (row_id := self._row_id(chunk[0].lstrip("#"), question[start : chunk.start()]))
        ]
        words = [name for name in map(str.lower, self._models) if name in self._dictionary or name in self.vocabulary]
        mentions = model_mentions(question, self._models, words, after_edit)
        ids += [t for t in mentions if start <= t.start and t.end <= end]
        spelled = prompt_file("phrases")["spellings"]
        tokens = []
        for match in _TOKEN.finditer(question, start, end):
            if not any(token.start <= match.start() < token.end for token in ids):
                word = match[0].lower().replace("’", "'").replace(",000", "000")
                word = word if word in spelled or word in self.vocabulary else word.removesuffix("'s")
                parts = spelled.get(word) or self._mended(
                    word.replace("_", " ") if (word,) not in self._names else word
                )
                tokens += [Token(part, *match.span()) for part in parts.split()]
        return sorted(tokens + ids, key=lambda token: token.start)

    def _row_id(self, chunk: str, before: str) -> str | None:
        """Its number alone names a row such as T-1049 only if it is long, or called a row."""
        if chunk in self._ids:
            return chunk if not chunk.isdecimal() and chunk.lower() not in self._spellings else None
        is_called_a_row = compiled("(?:<row_noun>|<row_nouns>) ?#?$").search(before[-30:].lower())
        is_plain_number = chunk.isdecimal() and len(chunk) < _LONG_NUMBER and not is_called_a_row
        return None if is_plain_number else self._id_spellings.get(id_key(chunk).lstrip("0"))

    def _mended(self, word: str) -> str:
        if len(word) < 4 or not word.isalpha() or word in self._spellings or word in self._dictionary:
            return word
        if word in _UNITS or word in _TENS or self._is_inflected(word):
            return word
        near = process.extract(word, self._targets, scorer=OSA.distance, score_cutoff=1 + (len(word) > 6), limit=5)
        # A slip seldom changes the first letter; the commoner word wins a tie.
        return next((match for match, _, _ in near if match[0] == word[0] or sorted(match) == sorted(word)), word)

    def _is_inflected(self, word: str) -> bool:
        stems = [word.removesuffix(ending) + root for ending, root in _ENDINGS if word.endswith(ending)]
        return any(len(stem) > 3 and stem in self._dictionary for stem in stems)

    def _named(self, tokens: list[Token]) -> list[Token]:
        out, at = [], 0
        longest = max(map(len, self._names), default=0)
        while at < len(tokens):
            for size in range(min(longest, len(tokens) - at), 0, -1):
                words = tuple(token.word for token in tokens[at : at + size])
                entry = self._names.get(words) or self._names.get((*words[:-1], words[-1].removesuffix("s")))
                if entry and self._is_name(entry[0], words, tokens[:at], tokens[at + size :]):
                    out.append(Token(entry[0], tokens[at].start, tokens[at + size - 1].end, entry[1]))
                    at += size
                    break
            else:
                token, size = self._loosely(tokens[at:], out)
                out.append(token)
                at += size
        return out

    def _loosely(self, tokens: list[Token], before: list[Token]) -> tuple[Token, int]:
        """A label or column in other words, as "lost card" or "tier", and how many tokens it takes."""
        first, words = tokens[0], [token.word for token in tokens[:8]]
        for mark, names in self._parts.items():
            if found := loosely_named(words, names):
                return Token(mark, first.start, tokens[found[1] - 1].end, found[0]), found[1]
        if self.vocabulary.get(first.word, 0) >= _COMMON or first.word in self._values:
            return first, 1
        left, right = " ".join(token.word for token in before[-2:]), " ".join(words[1:3])
        is_label_place = compiled("(?:as|to|into|for|labelled|predicted|on)(?: the| an?)?$").search(left)
        is_swapped = compiled(r"(?:swap|replace|change) \S+ (?:for|to|into)$|to an?$").search(
            " ".join(t.word for t in before[-3:])
        )
        if (
            not is_swapped
            and (is_label_place or compiled("^(?:<row_nouns>|ones)").search(right))
            and (label := partly_named(first.word, self._parts[LABEL]))
        ):
            return replace(first, word=LABEL, value=label), 1
        # "Tickets" are rows, even beside a column called ticket_id.
        is_of_rows = compiled("<row_noun>|<row_nouns>").fullmatch(first.word)
        column = None if is_of_rows else partly_named(first.word, self._parts[COLUMN])
        return replace(first, word=COLUMN, value=column) if column else first, 1

    def _is_name(self, mark: str, words: tuple[str, ...], before: list[Token], after: list[Token]) -> bool:
        """A label or column that is also a word of requests ("good", "1", "score") needs its neighbours to say so."""
        left, right = " ".join(t.word for t in before[-2:]), " ".join(t.word for t in after[:2])
        if mark == LABEL and compiled("(?:true|false)$").search(left) and words[0].startswith(("positive", "negative")):
            return False
        if mark == LABEL and right.startswith("predictive"):
            return False
        if len(words) > 1 or not (words[0].isdecimal() or words[0] in self.vocabulary):
            return True
        if mark == COLUMN and compiled("(?:by|per|each|across|every)(?: \\S+)?$").search(left):
            return True
        if mark == COLUMN:
            return self.vocabulary.get(words[0], _COMMON) < _COMMON or bool(
                compiled("(?:column|where|whose|with|and|or|has|have)(?: the| an?)?$").search(left)
                and compiled("^(?:is|of|<comparison>|<number>|=|!=|:|contains)").search(right)
            )
        cue = (
            "label|labelled|class|gold"
            if words[0].isdecimal()
            else "label|labelled|class|gold|as|to|into|predicted|are|it|\\d+"
        )
        follows = "class|label" if words[0].isdecimal() else "class|label|<row_nouns>"
        return bool(compiled(f"(?:{cue})(?: is| as| =)?$").search(left) or compiled(f"^(?:{follows})").search(right))


def _without_tallies(tokens: list[Token]) -> list[Token]:
    """In "those 26", the number only says how many they were, and names no row."""
    tally = r"(?<=(?:those|these) )\d{1,3}(?! (?:%|-|§c|<length_unit>|(?:,|and|or|<through>) \d))(?![^:]*:)"
    tallies = [found.tokens[0] for found in Scan("", tokens).take(tally)]
    return [token for token in tokens if token not in tallies]


def _numbers(tokens: list[Token], names: Container[tuple[str, ...]]) -> list[Token]:
    """Join "two hundred and forty-one" into 241. "One" alone is mostly a pronoun, and stays a word."""
    out, at = list[Token](), 0
    while at < len(tokens):
        value, size = _number([token.word for token in tokens[at : at + 12]])
        before, after = out[-1].word if out else "", tokens[at + 1].word if at + 1 < len(tokens) else ""
        is_pronoun = (
            tokens[at].word == "one"
            and size == 1
            and not (
                compiled("<row_noun>|<row_nouns>|to|than").fullmatch(before)
                or (before == "top" and [token.word for token in out[-2:-1]] != ["the"])
                or compiled("<thing>|random").fullmatch(after)
                or after == "-"
                or (after,) in names
            )
        )
        if size and not is_pronoun:
            out.append(Token(str(value), tokens[at].start, tokens[at + size - 1].end))
            at += size
        else:
            out.append(tokens[at])
            at += 1
    return out


def _number(words: list[str]) -> tuple[int, int]:
    """The number that the words start with, and how many words it takes."""
    total = part = size = 0
    room = 100
    for at, word in enumerate(words):
        value = _UNITS.get(word, _TENS.get(word))
        if word in _SCALES:
            total, part, room = (total, max(part, 1) * 100, 100) if word == "hundred" else (max(part, 1) * 1000, 0, 100)
        elif value is not None and value < room:
            part, room = part + value, 10 if word in _TENS else 0
        elif size and size == at and ((word == "-" and room == 10) or (word == "and" and room == 100)):
            continue
        else:
            break
        size = at + 1
    return total + part, size
