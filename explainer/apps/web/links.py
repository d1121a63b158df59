"""What a click on a row, a word, a slice or a cell of an answer does."""

import re
from typing import Any

from explainer.apps.web.controls import among, button, call
from explainer.core.render.html import Links
from explainer.core.render.markup import tag
from explainer.core.text import is_word
from explainer.core.turns import Turn
from explainer.engine.frames import is_of_training_rows

_UNFOLDED, _PHRASE_SPACES = 10, 3


class WordLinks(Links):
    def word(self, word: str, shown: str) -> str:
        if not is_word(word) or word.count(" ") > _PHRASE_SPACES:
            return shown
        rows = among({"subject": "text", "test": "contains", "values": [word]})
        return button(shown, call(f"Show the rows with “{word}”", "show", where=rows), "bare")


class AnswerLinks(WordLinks):
    """A link keeps to the answer's own rows and model. Where a turn has several steps, those are not known."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._step = turn.steps[0] if len(turn.steps) == 1 else None

    def row(self, row_id: str, shown: str) -> str:
        if any(map(is_of_training_rows, self._turn.steps)):
            return shown
        return button(shown, {"do": "pick", "row": row_id}, aria_label=f"Make row {row_id} the current one")

    def heading(self, title: str, shown: str) -> str:
        if not (self._step and "slices" in (self._step.result or {}) and (number := re.match(r"(\d+)\. ", title))):
            return shown
        title = title.partition(". ")[2]
        own = next((one for one in (self._step.result or {})["slices"] if title.endswith(one["description"])), None)
        say = f"Why does it get slice {number[1]} wrong?"
        return button(shown, self._call(say, "diagnose", rows=own["ids"]), title=say) if own else shown

    def cell(self, gold: str, predicted: str, shown: str) -> str:
        if not self._step:
            return shown
        if gold != predicted:
            say = f"Why does it take {gold} for {predicted}?"
            return button(shown, self._call(say, "diagnose", labels=[gold, predicted]), title=say)
        rows = among({"subject": "gold", "values": [gold]}, {"subject": "predicted", "values": [predicted]})
        say = f"Show the {gold} rows that are predicted {predicted}"
        return button(shown, self._call(say, "show", where=rows), title=say)

    def folded(self, table: str, rows: int) -> str:
        if rows <= _UNFOLDED:
            return table
        return tag("div", table + button(f"All {rows:,} rows", {"do": "fold"}, aria_expanded="false"), "fold")

    def _call(self, say: str, operation: str, **values: Any) -> dict[str, Any]:
        kept = {name: self._step.args.get(name) for name in ("model", "split")} if self._step else {}
        return call(say, operation, **kept, **values) | {"within": self._turn.uid}
