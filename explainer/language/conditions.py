"""Reading rows and filters out of a question."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
import regex

from explainer.core.text import is_word
from explainer.core.text import tokens as split_words
from explainer.data.dataset import Dataset
from explainer.data.filters import Condition, Filter, Test
from explainer.engine.workspace import Workspace
from explainer.language.scan import ID, LABEL, QUOTE, ROWS, Found, Scan, Token, compiled
from explainer.language.spellings import value_named

MEASURE = (
    r"(?:(?!or )(?P<test><comparison>) )?(?P<a><amount>)(?: (?:and|to|-) (?P<b><amount>))?(?: (?P<tail>or "
    r"(?:more|less|fewer|above|below|higher|lower|longer|shorter)|\+))?"
)
_BOUND = rf"(?=<comparison> |\S+ (?:% )?or ){MEASURE}"
_LABELS = "(?P<labels>(?:§l|<foreign_label>)(?: (?:or|,|nor|and(?= §l (?:<row_nouns>|ones))) §l)*)"
_NOT = r"(?:(?P<no><not>) (?:<aux> )?)?"
_BUT = r"(?:(?P<no><excepting>) (?:the |any )?)?"
_SURE, _UNSURE = 0.9, 0.7


@dataclass(frozen=True)
class Mention:
    condition: Condition
    start: int
    end: int


def mention_of(found: Found, **parts: Any) -> Mention:
    parts.setdefault("negated", "no" in found.groups)
    return Mention(Condition(**parts), found.tokens[0].start, found.tokens[-1].end)


def id_mentions(found: Found) -> Iterator[Mention]:
    """A list such as "3, 7 and 10 to 12". Its parts are alternatives, so one condition holds them all."""
    tokens = [
        t for t in found.groups["ids"] if t.word.isdecimal() or t.word == ID or compiled("<through>").fullmatch(t.word)
    ]
    values: list[int | str] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.word == ID:
            values.append(token.value or "")
        elif token.word.isdecimal():
            is_range = before is not None and before.word != ID and not before.word.isdecimal()
            if (is_range or "between" in found.groups) and values and isinstance(values[-1], int):
                low, high = sorted([values[-1], int(token.word)])
                if len(tokens) <= 3:
                    yield mention_of(found, subject="id", test="between", values=[low, high])
                    return
                values += range(low, min(high, low + 10_000) + 1)
            else:
                values.append(_id(found, token))
    yield mention_of(found, subject="id", values=list(dict.fromkeys(values)))


def _id(found: Found, token: Token) -> int | str:
    typed = found.question[token.start : token.end]
    return typed if typed.startswith("0") and len(typed) > 1 else int(token.word)


def named_rows(scan: Scan) -> list[Mention]:
    """Rows that are called rows, as in "ids 3 and 7"."""
    noun = (
        r"(?!^sample \d+ \p{L})(?:<row_noun>|<row_nouns>|#)"
        r"(?: (?:with |whose |that has |at )?(?:the |an )?(?:ids?|numbers?|no|nr"
        r"|index|#)(?: \.| of| is)?)*"
    )
    mentions = [
        mention_of(found, subject="id", **measure(found))
        for found in scan.take(
            rf"(?:ids?|index|indices|rows?)(?: is| are)? (?!between|from){_BOUND}"
            r"(?! <unit>| <length_unit>| <confidence>| "
            r"(?:and|to) \d+ <length_unit>)",
            ROWS,
        )
    ]
    pattern = (
        rf"(?:(?P<no>not|except(?: for)?|excluding|but not|apart from|without) |(?P<between>between) )?(?:the )?{noun}"
        r"(?: [:=#])*(?: (?P<between>between)| from)? (?P<ids><ids>)(?! <unit>| random <row_nouns>)"
        r"(?!(?: (?:and|to|-) \d+)? <length_unit> long| (?:and|to|-) \d+ (?:<length_unit>|§c))"
        r"(?! (?:on|in|of|from) th\w+ list)"
    )
    return mentions + [mention for found in scan.take(pattern, ROWS) for mention in id_mentions(found)]


def measure(found: Found, is_share: bool = False) -> dict[str, Any]:
    values: list[int | float] = []
    for group in ("a", "b"):
        if group in found.groups:
            number = float(found.groups[group][0].word)
            number = number / 100 if is_share and (number > 1 or len(found.groups[group]) > 1) else number
            values.append(int(number) if number.is_integer() else number)
    words = f"{found.words('test')} {found.words('tail')}".strip()
    tests: dict[str, Test] = {"at_least": ">=", "at_most": "<=", "above": ">", "below": "<"}
    test = next(
        (test for name, test in tests.items() if compiled(f"<{name}>").search(words)), ">=" if is_share else "is"
    )
    return {"test": "between" if len(values) == 2 else test, "values": values}


def content_conditions(scan: Scan, workspace: Workspace) -> list[Mention]:
    """Conditions on columns, length, confidence and words."""
    mentions = list(_columns(scan, workspace))
    # Every score uses them, so this narrows nothing.
    scan.claim("(?:with|using|after|given) (?:my|the|our) (?:<corrected> <label_noun>|corrections)")
    own = "<corrected> (?:<label_noun>|<row_nouns>|ones)|my corrections"
    own += "|(?<=(?:<label_noun>|<row_nouns>|ones) )(?:that |which |did |have )*(?:i|i've|we) (?:have )?<correcting>"
    mentions += [mention_of(found, subject="corrected") for found in scan.take(own)]
    for pattern in (
        rf"{_NOT}{MEASURE} (?P<unit><length_unit>)(?: (?P<tail>or (?:more|less|fewer|longer|shorter))| long)?",
        rf"{_NOT}(?:length|(?P<unit><length_unit>) count|number of (?P<unit><length_unit>))(?: is"
        rf"| of)? {MEASURE}(?: (?P<unit><length_unit>))?",
        rf"{_NOT}(?=longer|shorter){MEASURE}",
    ):
        for found in scan.take(pattern, accept=lambda found: _is_length(scan, found)):
            subject = "characters" if found.words("unit").startswith(("char", "letter")) else "words"
            mentions.append(mention_of(found, subject=subject, **measure(found)))
    for pattern in (
        rf"{_NOT}<confidence>(?: scores?| level)?(?: is| was| of| than| falls?| drops?| lies| goes| stays)* "
        rf"(?:{_BOUND}|(?P<test>between) "
        r"(?P<a><amount>) and (?P<b><amount>))",
        rf"{_NOT}{MEASURE} <confidence>",
    ):
        mentions += [mention_of(found, subject="confidence", **measure(found, True)) for found in scan.take(pattern)]
    for found in scan.take(
        r"(?P<low>low (?:- )?confidence|(?<!most )(?:unsure|uncertain))|high (?:- )?confidence|very (?:confident|sure)"
    ):
        test, value = ("<", _UNSURE) if "low" in found.groups else (">", _SURE)
        mentions.append(mention_of(found, subject="confidence", test=test, values=[value]))
    for found in scan.take(
        r"(?:very )?(?P<size>short|long|shorter|longer|lengthy|brief)(?=(?: \S+)? (?:<row_nouns>|ones))"
    ):
        is_long, lengths = found.words("size").startswith("l"), _lengths(workspace.data.dataset)
        limit = int(np.quantile(lengths or [0], 2 / 3 if is_long else 1 / 3))
        mentions.append(mention_of(found, subject="words", test=">" if is_long else "<=", values=[limit]))
    return mentions + list(_words(scan, workspace))


@lru_cache(maxsize=2)
def _lengths(dataset: Dataset) -> list[int]:
    return [
        sum(map(is_word, split_words(source.joined))) for source in dataset.inputs[:: max(1, len(dataset) // 2_000)]
    ]


def _is_length(scan: Scan, found: Found) -> bool:
    """ "5 words" alone is an amount to list, not a length."""
    return bool(found.groups.keys() & {"test", "tail", "b"}) or scan.has(
        r"(?:<row_nouns> (?:with|of|that have)|length(?: is| of)?) \d+|\d+ <length_unit> long"
    )


def _words(scan: Scan, workspace: Workspace) -> Iterator[Mention]:
    terms = (
        r"(?P<terms><term>(?: (?:, |, and |, or |and |and also |or |nor )(?:the word )?(?!<after_and>(?!\S))<term>)*)"
    )

    def is_a_word(found: Found) -> bool:
        """In "rows about hotels", a column that has this value is meant, if one does."""
        said = " ".join(token.word for token in found.tokens)
        is_explicit = compiled("<word_noun>|<contain>|§q|in (?:it|them|the text)|appears|occurs").search(said)
        # "Not including the plain style" is about a column.
        is_explicit = is_explicit and not scan.has(rf"{regex.escape(said)} §c")
        return bool(is_explicit) or not value_named(
            [token.word for token in found.groups["terms"]], workspace.data.dataset
        )

    either = r"(?:either |both |(?P<no>neither) )?"
    for pattern in (
        rf"{_NOT}(?:<contain>|with|has|have|having|uses?|using|(?P<no>without|lacking|lacks?)|where|in which"
        rf"|for) {either}(?:the |a )?<word_noun> (?:: )?{terms}",
        rf"{_NOT}<contain> {either}(?:(?:the|an?|their|any|some) (?!<word_noun>))?{terms}",
        r"(?:where|in which|inside)(?: is| appears| there is)?(?: (?P<no>not))? the <word_noun> " + terms,
        r"(?:(?:<row_nouns>|those|ones|§x|many)(?: that| which)?(?: do)?(?: (?P<no><not>))?) (?:with|have|has"
        rf"|having|about|(?P<no>without)) {either}(?!<common>(?!\S)|§l|\S+ (?:§c|an? |the )){terms}",
        rf"(?:with|has|have|having|(?P<no>without)) {terms} in (?:it|them|the text)",
        rf"(?:where|in which) {terms} (?:appears|occurs|is mentioned)",
        rf"(?<=§x )(?:, )?(?:but|and) (?P<no>not|without) (?!<common>(?!\S)|§l){terms}",
    ):
        for found in scan.take(pattern, accept=is_a_word):
            words = [word.removeprefix("the word ") for word in found.literals("terms")]
            needs_all = " and " in found.words("terms") and "no" not in found.groups
            for values in [[word] for word in words] if needs_all else [words]:
                yield mention_of(found, subject="text", test="contains", values=values)


def _columns(scan: Scan, workspace: Workspace) -> Iterator[Mention]:
    def mention(found: Found, **parts: Any) -> Mention:
        return mention_of(found, subject="column", column=found.groups["column"][0].value, **parts)

    numbers = r"(?P<numbers><number>(?: -)?(?: (?:,|or|, or) <number>)+)"
    for found in scan.take(rf"{_NOT}{numbers}(?: -)? (?P<column>§c)|(?P<column>§c)(?: is| of| =)? {numbers}"):
        yield mention(found, values=[float(t.word) for t in found.groups["numbers"] if t.word[-1].isdigit()])
    for pattern in (
        rf"(?P<column>§c)(?: column| rating| value)?(?: is| are| of| for| was| =| ==| :)*"
        rf"(?: (?P<no>not|!=))? {MEASURE}",
        rf"{_NOT}{MEASURE}(?: -)? (?P<column>§c)(?: (?P<tail>or (?:more|less|fewer|above|below|higher|lower)))?",
    ):
        yield from (mention(found, **measure(found)) for found in scan.take(pattern))
    for found in scan.take(r"(?P<column>§c)(?: column)? <contain> (?P<value><term>)"):
        yield mention(found, test="contains", values=[found.literal("value")])
    value = r"(?P<value><term>(?: (?:or|,) (?!§c)<term>)*)"
    for found in scan.take(
        rf"(?P<column>§c)(?: column)?(?:(?: is| =| ==| :| equals)+(?: (?P<no>not))?| (?P<no>!=|isn't)) {value}"
    ):
        yield mention(found, values=found.literals("value"))


def label_conditions(scan: Scan, workspace: Workspace, *, has_target: bool) -> list[Mention]:
    """Conditions on gold and predicted labels, and on being right. With `has_target`, a bare label is left alone."""
    usual = "gold" if workspace.data.gold.known.any() else "predicted"
    between = r"(?: (?:is|are|was|were|as|of|to|into|about|under|it is|they are|to be|"
    between += r"=|==|:|-|the|an?|it|them|be|label|class|(?P<no>not|isn't|!=)))*"
    mentions = []
    for found in scan.take(r"(?P<truth>true|false) (?P<side>positives?|negatives?)"):
        labels = workspace.classifier.labels
        side = found.words("side").removesuffix("s")
        label = side if side in map(str.lower, labels) or len(labels) > 2 else labels[side == "positive"]
        mentions += [
            mention_of(found, subject="predicted", values=[label]),
            mention_of(found, subject="correct", negated=found.words("truth") == "false"),
        ]
    for found in scan.take(r"(?<=(?:<wrong>|confusions?|mix(?:ed)? (?:- )?ups?) )between (?P<labels>§l and §l)"):
        both = [token.value for token in found.groups["labels"] if token.word == LABEL]
        mentions += [mention_of(found, subject=subject, values=both) for subject in ("gold", "predicted")]
    for found in scan.take(
        rf"(?:misclassified|mislabelled|mistaken|mispredicted|misrouted|confused) (?:as|for|with|to) {_LABELS}"
    ):
        mentions += [
            mention_of(found, subject="predicted", values=_labels(found)),
            mention_of(found, subject="correct", negated=True),
        ]
    for subject, pattern in (
        ("gold", rf"{_NOT}<gold>{between} {_LABELS}"),
        ("predicted", rf"{_NOT}<predicted>{between} {_LABELS}"),
        ("predicted", rf"{_LABELS} predictions?(?! class)" if not has_target else rf"{_LABELS} predicted"),
        ("gold", rf"{_LABELS} (?:gold|true|ground truth) labels?"),
        (
            usual,
            rf"{_NOT}(?:labelled|marked|tagged|annotated|(?:with|has|have|having|whose|where) (?:the |an? )?"
            rf"(?:label|class)){between} {_LABELS}",
        ),
        (usual, rf"{_BUT}{_LABELS}(?=(?: §x)* (?:<row_nouns>|ones))"),
        (
            usual,
            rf"(?P<no>except(?: for)?|excluding|apart from|other than|leaving out) (?:the )?{_LABELS}",
        ),
        *([] if has_target else [(usual, rf"{_BUT}{_LABELS}")]),
    ):
        mentions += [mention_of(found, subject=subject, values=_labels(found)) for found in scan.take(pattern)]
    for found in scan.take(r"(?:<gold> is|<predicted> as) (?:something else|different|not|otherwise)(?! §l)"):
        mentions.append(mention_of(found, subject="correct", negated=True))
    for found in scan.take(
        r"(?:labelled(?: as)?|(?:predicted|classified) as|(?:label|class) (?:is|=)) (?P<labels>(?!<common>"
        r"(?!\S))<term>)"
    ):
        mentions.append(mention_of(found, subject=usual, values=[found.literal("labels")]))
    for found in scan.take(r"(?:(?P<no><not>) (?:\S+ ){0,2})?(?:(?P<wrong><wrong>)|<right>)"):
        mentions.append(
            mention_of(found, subject="correct", negated=("wrong" in found.groups) != ("no" in found.groups))
        )
    return mentions


def with_exception(scan: Scan, mention: Mention) -> Mention:
    """In "leaving out the rows labelled spam", the exception stands apart from what it negates."""
    before = [token for token in scan.tokens if token.end <= mention.start]
    pattern = r"(?:leav\w+ out|exclud\w+|except(?: for)?|apart from|ignor\w+|other than|without|not counting)"
    pattern += r" (?:the |any |all )*(?:<row_nouns>|ones|those)(?: (?:that|which|with|are|were|is|it|the|model))*$"
    if found := next(Scan(scan.question, before).take(pattern), None):
        scan.claim_tokens(found.tokens)
        return replace(
            mention, condition=mention.condition.model_copy(update={"negated": not mention.condition.negated})
        )
    return mention


def _labels(found: Found) -> list[str]:
    tokens = [token for token in found.groups["labels"] if token.word not in ("or", ",", "nor", "and")]
    return [token.value if token.word in (LABEL, QUOTE) and token.value else token.word for token in tokens]


def _are_alternatives(first: Condition, second: Condition) -> bool:
    """No row has both one star and two, so "one-star and two-star reviews" means either."""
    is_same_test = first.model_copy(update={"values": second.values}) == second
    return is_same_test and first.test == "is" and not first.negated and first.subject in ("id", "column")


def combined(mentions: list[Mention], tokens: list[Token]) -> Filter | None:
    """Conditions join with "and" unless "or" stands between them. Ids named apart are alternatives too."""
    groups: list[list[Condition]] = []
    previous = None
    for mention in sorted(mentions, key=lambda mention: mention.start):
        condition = mention.condition
        between = [t.word for t in tokens if previous and previous.end <= t.start < mention.start]
        last = groups[-1][-1] if groups else None
        are_ids = last and all(
            c.subject == "id" and not c.negated and c.test in ("is", "between") for c in (last, condition)
        )
        if last and _are_alternatives(last, condition):
            groups[-1][-1] = last.model_copy(update={"values": list(dict.fromkeys(last.values + condition.values))})
        elif not groups or "or" in between or are_ids:
            groups.append([condition])
        elif condition not in groups[-1]:
            groups[-1].append(condition)
        previous = mention
    return Filter(groups=groups) if groups else None
