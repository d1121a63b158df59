"""Filling one operation's arguments and rows from a clause. What cannot be placed is reported, never dropped."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from typing import Any

from explainer.core.resources import prompt_file, routing
from explainer.core.text import Input
from explainer.data.filters import Condition, Filter
from explainer.engine.operation import OPERATIONS
from explainer.engine.workspace import FIRST, Workspace
from explainer.language import conditions
from explainer.language.argument_rules import apply_rules, captured, is_list
from explainer.language.conditions import Mention
from explainer.language.intents import About, words_of
from explainer.language.leftovers import strange_words, unused_negations, unused_words
from explainer.language.request import Pointer, Request
from explainer.language.scan import (
    COLUMN,
    ID,
    LABEL,
    MODEL,
    QUOTE,
    ROWS,
    Scan,
    Token,
    compiled,
    literal,
)
from explainer.language.values import column_values, value_by_meaning

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_LONE_NUMBER = r"(?<!§c (?:is |= )?)\d+(?! (?:- )?§)"
_POINTERS: tuple[Pointer, ...] = ("edit", "those", "all", "this", "many", "it")


@dataclass(frozen=True)
class Filled:
    requests: list[Request]
    """Several when an argument has several values, as in "precision and recall"."""
    unplaced: list[str]
    """Things that look like arguments, but that this operation has no place for."""
    doubtful: list[str]
    """Unknown words that may have been meant as a filter."""
    rest: list[Token]
    strange: int = 0
    """How many of those are words that no question for this operation is known to use."""

    @property
    def is_bare(self) -> bool:
        """Whether the clause held nothing but arguments and rows, as in "and 41?"."""
        return all(compiled("<filler>").fullmatch(token.word) for token in self.rest)


def fill(
    question: str, tokens: list[Token], operation: str, workspace: Workspace, *, after: About | None = None
) -> Filled:
    """For a follow-up, `after` says what the last request was about, so that this one need not."""
    return _Filling(Scan(question, tokens), operation, workspace, after).run()


class _Filling:
    def __init__(self, scan: Scan, operation: str, workspace: Workspace, after: About | None) -> None:
        self.after = after
        self.scan, self.workspace, self.operation = scan, workspace, OPERATIONS[operation]
        self.fields = self.operation.arguments.model_fields
        self.values: dict[str, list[Any]] = defaultdict(list)
        self.positions: dict[Any, int] = {}
        self.lost: list[list[Token]] = []
        self.mentions: list[Mention] = []
        self.pointer: Pointer | None = None
        self.ordinal: int | None = None
        self.takes_filters = False

    def run(self) -> Filled:
        scan, scope = self.scan, self.operation.scope
        scan.claim(routing(self.operation.name).get("says", "(?!)"))
        self.mentions += conditions.named_rows(scan)
        self._models()
        self.positions, self.pointer = apply_rules(scan, self.operation, self.workspace, self.values)
        text, unused = None, list[Token]()
        if scope != "none":
            self._filters()
            self._labels()
            self._ordinal()
            self._numbers()
            self._lone_column()
            text = self._text() if scope != "rows" else None
            unused = [] if text else self._unused()
            self._pointer()
        selection = conditions.combined(self.mentions, scan.tokens)
        unplaced = self._unplaced()
        if selection and (scope == "none" or text):
            unplaced.append(str(selection))
        self._shares_and_groups(selection)
        about: dict[str, Any] = {"filter": selection, "text": text, "pointer": self.pointer, "ordinal": self.ordinal}
        requests = [Request(operation=self.operation.name, args=args, **about) for args in self._arguments()]
        if routing(self.operation.name).get("one_value_a_row") and len(requests) > 1 and selection:
            ids = selection.named_ids or []
            if len(ids) == len(requests):
                requests = [
                    r.model_copy(update={"filter": Filter.of_ids([i])}) for r, i in zip(requests, ids, strict=True)
                ]
            else:
                unplaced.append(str(requests[-1].args.get("target")))
        return Filled(
            requests,
            unplaced,
            [literal(scan.question, [token]) for token in unused],
            scan.rest,
            len(strange_words(scan, self.operation.name)),
        )

    def _lone_column(self) -> None:
        """As in "is accuracy the same from one region to the next?"."""
        if "by" in self.fields and not self.values["by"] and self.takes_filters:
            self.values["by"] = [found.tokens[0].value for found in self.scan.take(COLUMN)]

    def _unused(self) -> list[Token]:
        if (
            not self.takes_filters
            or self.ordinal is not None
            or any(m.condition.subject == "id" for m in self.mentions)
        ):
            return []
        found = {
            token: value_by_meaning(self.scan, token, self.workspace)
            for token in unused_words(self.scan, self.operation.name, self.workspace.data.dataset)
        }
        self.mentions += filter(None, found.values())
        return [token for token, mention in found.items() if not mention]

    def _shares_and_groups(self, selection: Filter | None) -> None:
        whole = Scan(self.scan.question, self.scan.tokens)
        listings = [c for m in self.mentions if len((c := m.condition).values) > 1 and c.test == "is" and not c.negated]
        if "by" in self.fields and not self.values["by"] and whole.has(r"compar\w+|vs|versus|each|separately"):
            self.values["by"] = [
                c.column or c.subject for c in listings if c.subject in ("column", "gold", "predicted")
            ][:1]
        # In "what share of the film reviews are positive?", the first filter gives the whole.
        share = r"(?:share|fraction|proportion|percent|percentage|%) of .*?"
        share += r"(?P<verb>are|is|were|have|has|does|do|did|gets?|<contain>)"
        for found in whole.take(share) if "within" in self.fields and selection else ():
            wholes = [mention for mention in self.mentions if mention.end <= found.groups["verb"][0].start]
            if 0 < len(wholes) < len(self.mentions):
                self.values["within"] = [conditions.combined(wholes, whole.tokens)]

    def _models(self) -> None:
        names = list(dict.fromkeys(str(found.tokens[0].value) for found in self.scan.take(MODEL)))
        if "other" in self.fields and names:
            # The first model is the one to start from, wherever it stands in the question.
            *self.values["model"], other = sorted(names, key=lambda name: name != FIRST)
            self.values["other"] = [other]
            outcome = r"§m (?:\S+ ){0,3}(?:(?P<right><right>)|<wrong>) (?:\S+ ){0,3}§m (?:\S+ ){0,3}"
            for found in Scan(self.scan.question, self.scan.tokens).take(f"{outcome}(?(right)<wrong>|<right>)"):
                is_other_right = ("right" in found.groups) == (names[0] == other)
                self.values["only"] = ["fixed" if is_other_right else "broken"]
                self.scan.claim("<right>|<wrong>")
        else:
            self.values["model"] = names

    def _filters(self) -> None:
        scan = self.scan
        is_about_one = self.operation.scope != "rows" and not scan.has(
            r"<row_nouns>|<those>|ones|many|predictions|distribution|<contain>|<all>|anything|<comparison> \d+"
        )
        it = "(?!)" if routing(self.operation.name).get("usually") == "many" else "it"
        if (
            is_about_one
            and self.after != "many"
            and (self.operation.scope == "text" or self.mentions or scan.has(rf"<this>|§q|{it}|{_LONE_NUMBER}"))
        ):
            return
        if self.mentions and self.operation.scope == "text":
            return
        self.takes_filters = True
        implied = routing(self.operation.name).get("implies")
        self.mentions += conditions.content_conditions(scan, self.workspace)
        found = conditions.label_conditions(scan, self.workspace, has_target="target" in self.fields)
        self.mentions += [mention for mention in found if mention.condition.subject != implied]
        self.mentions += column_values(scan, self.workspace, words_of(self.operation.name))
        if self.mentions and any(mention.condition.subject == implied for mention in found):
            # The operation would apply its own filter to both sides of an "or".
            self.lost += [[token] for token in scan.rest if token.word == "or" and not self._is_in_a_filter(token)]
        self.mentions = [conditions.with_exception(scan, mention) for mention in self.mentions]
        self.lost += [[token] for token in unused_negations(scan, self.mentions)]
        # A column of two words may be named twice, as in "open more than 72 hours".
        used = {mention.condition.column for mention in self.mentions} | set(self.values.get("by", ()))
        scan.claim_tokens([token for token in scan.rest if token.word == COLUMN and token.value in used])
        for first in scan.take(r"(?:(?P<first>first)|last) (?P<n>\d+)(?= <row_nouns>| §x|$| [?.])"):
            if self._amount_name() == "count" and self.operation.scope != "text" and "first" in first.groups:
                self.values["count"].append(int(first.words("n")))
                continue
            if self.mentions:
                # "The last 3" of rows that are not known until the filter has run.
                if "sort" in self.fields:
                    self.values["count"], self.values["sort"] = [int(first.words("n"))], ["last"]
                else:
                    self.lost.append(first.tokens)
                continue
            ids, n = self.workspace.rows.ids, int(first.words("n"))
            chosen: list[int | float | str] = list(ids[:n] if "first" in first.groups else ids[max(0, len(ids) - n) :])
            self.mentions.append(
                Mention(Condition(subject="id", values=chosen), first.tokens[0].start, first.tokens[-1].end)
            )

    def _is_in_a_filter(self, token: Token) -> bool:
        return any(mention.start <= token.start < mention.end for mention in self.mentions)

    def _labels(self) -> None:
        if "target" in self.fields:
            # "From positive to negative" and "positive rather than negative" name one target.
            self.scan.claim(
                r"(?:from|rather than|instead of|and not|, not|but not|currently|not|or) §l"
                if self.scan.has("§l .*§l") or self.values["target"]
                else r"(?:from|instead of|currently) §l"
            )
            for found in self.scan.take("(?P<target>§l|<foreign_label>)"):
                self.values["target"] += captured(self.operation, found, "target")
        elif self.operation.scope == "text":
            # "Why is it positive, in plain words?" only repeats what the model said.
            self.scan.claim("§l")

    def _amount_name(self) -> str | None:
        if routing(self.operation.name).get("counts_by_rule"):
            return None
        return next((name for name in ("top", "count") if name in self.fields), None)

    def _ordinal(self) -> None:
        words = "|".join(_ORDINALS)
        place = rf"(?P<place>{words}|last|top|\d+(?:st|nd|rd|th))"
        if self.mentions and self.operation.scope != "text":
            return
        for found in self.scan.take(r"(?:#|number|no \.) (?P<n>\d+) (?:on|in|of|from) th\w+ list", ROWS):
            self.ordinal = int(found.words("n")) - 1
        for found in self.scan.take(
            rf"{place} (?:(?:§x )*(?:one|<row_noun>|mistake|edit|counterfactual|result))(?: of (?:those|them"
            rf"|these))?|the {place}"
            r"(?=$| [?.,]| of (?:those|them|these)| (?:in|with|and)(?!\S))",
            ROWS,
        ):
            word = found.words("place")
            self.ordinal = (
                _ORDINALS.index(word)
                if word in _ORDINALS
                else {"last": -1, "top": 0}.get(word)
                if word.isalpha()
                else int(word[:-2]) - 1
            )

    def _numbers(self) -> None:
        scan, name = self.scan, self._amount_name()
        scan.claim(r"(?:the|these|those|both|which|what) \d+ (?:other )?(?:methods|models|judges|<label_noun>)")
        scan.claim(r"(?<=(?:those|these|§r) )\d+(?=$| [?.,]| to | in )" if self.ordinal is not None else "(?!)")
        scan.claim(r"(?<=(?:those|these) )\d+(?=$| [?.,])")
        has_rows = any(mention.condition.subject == "id" for mention in self.mentions)
        if name and not self.values[name]:
            patterns = [
                r"(?:top|bottom|first|best|k|n|up to|limit(?: to)?)(?: [-=:])? (?P<n>\d+)",
                r"(?:me|list|show|give)(?: me)? (?P<n>\d+)(?= (?:it|the model|you|on each|per|each) )",
                r"(?<=make (?:it|that) )(?P<n>\d+)",
                r"(?<!(?:for|of|to|on|in|about|like) )(?P<n>\d+)(?= (?:(?!<preposition> )\S+ ){0,3}<things>| <thing>"
                r"(?!\S)| (?:more|random|different|most|least|that|of|other|nearest|closest|similar|where|which|such))",
                r"(?P<n>\d+)(?= (?:(?!<preposition> )\S+ ){0,2}<things>)",
                r"(?P<n>\d+)(?= §x(?: §x)* (?:for|of|on|to|in) (?:§r|\d+|§q))",
            ]
            if (
                self.mentions
                or self.operation.scope == "rows"
                or (self.after and scan.has("(?:make|bump) (?:it|that)|me|more"))
                or self.values["random"]
                or self.values["sort"]
                or scan.has(QUOTE)
            ):
                patterns.append(r"(?<!(?:for|on|in|<comparison>) )(?P<n>\d+)(?! (?:and|to|-|,) \d)")
            found = next((found for pattern in patterns for found in scan.take(pattern)), None)
            self.values[name] += [int(found.words("n"))] if found else []
        if not has_rows:
            # Of an operation on many rows, a lone number is more likely something that was not understood.
            lead = (
                r"(?<=(?:on|for|of|from|over|with|in|learn|unlearn) )"
                if self.operation.scope == "rows"
                else r"(?<!(?:top -|\+|<comparison>|make it|make that) )"
            )
            for found in scan.take(
                rf"(?:(?P<between>between) |{lead}|(?=§i))(?P<ids><ids>)(?! %| <things>| <measures>)", ROWS
            ):
                self.mentions += conditions.id_mentions(found)

    def _text(self) -> Input | None:
        texts = [found.literal("text") for found in self.scan.take("(?P<text>§q)", ROWS)] if self._takes_text() else []
        if len(texts) == 1 and self.workspace.is_paired and "||" in texts[0]:
            texts = [part.strip() for part in texts[0].split("||", 1)]
        return Input(*texts) if texts else None

    def _takes_text(self) -> bool:
        quotations = sum(token.word == QUOTE for token in self.scan.rest)
        return quotations == 1 or (quotations == 2 and (self.workspace.is_paired or not len(self.workspace.rows)))

    def _pointer(self) -> None:
        if self.operation.scope == "text" and self.scan.claim("(?:an? |any |some )?random (?:<row_noun>|one)"):
            self.pointer = "random"
        if self.mentions and self.scan.has("^(?:(?:and|now|ok|keep) )*(?:only|just)"):
            self.pointer = "those"
        present = [pointer for pointer in _POINTERS if self.scan.claim(f"<{pointer}>")]
        self.pointer = self.pointer or next(iter(present), None)

    def _unplaced(self) -> list[str]:
        scan = self.scan
        marks: tuple[str, ...] = (QUOTE, ID, LABEL) if self.operation.scope != "none" else (QUOTE, ID)
        marks += (COLUMN,) * (self.operation.name == "help")
        left = [[token] for token in scan.rest if token.word in marks or compiled("<number>").fullmatch(token.word)]
        if self.operation.scope != "none":
            left += [
                found.tokens
                for found in scan.take(r"(?<=(?:by|per|each|where|whose|§x) )§c|§c(?= (?:is|=|<comparison>))")
            ]
            left += [found.tokens for rule in prompt_file("arguments")["telling"] for found in scan.take(rule)]
        return [literal(scan.question, tokens) for tokens in self.lost + left]

    def _position(self, value: Any) -> int:
        return self.positions.get(value, 0)

    def _arguments(self) -> list[dict[str, Any]]:
        wholes = self.values.pop("within", [])
        within = {"within": wholes[0].model_dump(exclude_defaults=True)} if wholes else {}
        values = {
            name: sorted(dict.fromkeys(found), key=self._position) for name, found in self.values.items() if found
        }
        if "versus" in self.fields and len(values.get("method", [])) == 2:
            values["versus"] = [values["method"].pop()]
        lists = {name: found for name, found in values.items() if is_list(self.operation, name)}
        scalars = {name: found for name, found in values.items() if name not in lists}
        are_paired = (
            routing(self.operation.name).get("arguments_go_together") and len(set(map(len, scalars.values()))) == 1
        )
        combinations = zip(*scalars.values(), strict=True) if are_paired else product(*scalars.values())
        return [dict(zip(scalars, chosen, strict=True)) | lists | within for chosen in combinations]
