"""From what a user calls a concept to its effect: a built-in intervention, a column, or a description."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from explainer.core.blocks import RowId
from explainer.core.errors import ExplainerError
from explainer.core.resources import prompt_file
from explainer.core.text import Input, name_key, quoted
from explainer.engine.operation import Context
from explainer.methods.concepts import described, effects
from explainer.methods.concepts.effects import ENOUGH_ROWS, Effect
from explainer.methods.concepts.explainers.span_edit import SpanEditor
from explainer.methods.concepts.generation import causal_model_beside
from explainer.methods.concepts.interventions import BUILT_IN, built_in
from explainer.methods.concepts.pool import Pool
from explainer.methods.concepts.rewriting import Rewriter
from explainer.methods.concepts.table import (
    MOST_VALUES,
    TrueEdit,
    Values,
    concept_columns,
    concept_name,
    is_absent,
    true_edits,
)
from explainer.models.helpers.embedder import embedder
from explainer.models.helpers.languages import is_english

_POOL = 1_000
_LABELLED_POOL = 150
REWRITTEN = 24
_LEAST_LIKENESS = 0.25
_CLEAR_LEAD = 0.03


@dataclass(frozen=True)
class Finding:
    concept: str
    origin: str
    effect: Effect
    ids: list[RowId | None]
    """For each of the effect's pairs."""
    tried: int = 0
    """How many rows the editor was given, of which the pairs are those that passed the checks."""
    caveat: str | None = None


class Concepts:
    def __init__(self, context: Context, sample: int | None, usual: int) -> None:
        self._workspace, self._sample, self._most = context.workspace, sample, sample or usual
        self._dataset, self._is_one = self._workspace.data.dataset, context.one is not None
        self._rows = context.rows.sample(len(context.rows), self._workspace.settings.seed)
        self._texts = [context.source] if context.one else self._rows.inputs
        self._ids: list[RowId | None] = [context.subject.row_id] if context.one else list(self._rows.ids)
        labels = {self._workspace.settings.label_column, *self._workspace.classifier.labels}
        self.columns = {name: values for name, values in concept_columns(self._dataset).items() if name not in labels}
        self.graph = causal_model_beside(self._workspace.settings.data)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.columns, *(name for name in BUILT_IN if not self._column(name))]))

    def _column(self, concept: str) -> str | None:
        keys = {name_key(concept_name(concept)), name_key(concept).removesuffix("s")}
        return next((name for name in self.columns if name_key(name) in keys), None)

    def finding(self, concept: str, old: str | None, new: str | None) -> Finding:
        column, known = self._column(concept) or self._column(built_in(concept) or concept), built_in(concept)
        if known and not (column and self._true_edits(column)):
            found = self._built_in(known, old, new, strict=column is None)
            if found and (column is None or len(found.ids) >= min(ENOUGH_ROWS, len(self._texts))):
                return found
            # A few texts that were really changed say more of a cause than any difference between groups.
            other = self._from_column(column, old, new) if column else None
            if other:
                return found if found and found.ids and other.effect.how == "matching" else other
        if column:
            return self._from_column(column, old, new)
        if any(name_key(concept) == name_key(name) for name in self._dataset.table.columns):
            raise ExplainerError(f"The column “{concept}” is no concept: that needs from 2 to {MOST_VALUES} values.")
        return self._from_description(concept, old, new)

    def _found(self, concept: str, origin: str, effect: Effect) -> Finding:
        return Finding(concept, origin, effect, [self._ids[pair.at] for pair in effect.pairs])

    def _built_in(self, name: str, old: str | None, new: str | None, *, strict: bool) -> Finding | None:
        values = prompt_file("concepts")[name]["values"]
        try:
            is_reversed = (
                self._value(new, values) == values[0]
                if new
                else bool(old) and self._value(old or "", values) == values[1]
            )
        except ExplainerError:
            if strict:
                raise
            return None
        effect = effects.of_built_in(
            self._workspace.classifier, name, self._texts, self._most, self._workspace.settings, is_reversed
        )
        return self._found(name, "built in", effect)

    def _true_edits(self, column: str) -> list[TrueEdit]:
        places = {position: at for at, position in enumerate(self._rows.positions.tolist())}
        return [(c, edit, places[at]) for c, edit, at in self._all_true_edits if c.concept == column and at in places]

    @cached_property
    def _all_true_edits(self) -> list[TrueEdit]:
        return true_edits(self._dataset)

    @cached_property
    def _pool(self) -> tuple[Pool, SpanEditor]:
        rows = self._workspace.rows.sample(_POOL, self._workspace.settings.seed)
        concepts = {name: [values[at] for at in rows.positions.tolist()] for name, values in self.columns.items()}
        pool = Pool(rows.inputs, concepts, self._workspace.classifier, self._workspace.settings, self.graph)
        return pool, SpanEditor(pool)

    def _from_column(self, column: str, old: str | None, new: str | None) -> Finding:
        values, origin = self.columns[column], "a column of the data"
        options = list(dict.fromkeys(filter(None, values)))
        own = [values[at] for at in self._rows.positions.tolist()]
        if self._is_one and not any(own):
            own = [str(self._pool[0].predictor(column).predict(self._pool[0].features(self._texts))[0])]
            origin += ", predicted for this text"
        order = self.graph.variables[column].values if self.graph and column in self.graph.variables else ()
        old, new = self._contrast(
            own, values, order, old and self._value(old, options), new and self._value(new, options)
        )
        edits = [edit for edit in self._true_edits(column) if {edit[0].old, edit[0].new} == {old, new}]
        if len(edits) >= (1 if self._is_one else ENOUGH_ROWS):
            return self._found(
                column, origin, effects.of_true_pairs(self._workspace.classifier, old, new, edits[: self._most])
            )
        return self._found(column, origin, self._estimated(*self._pool, column, old, new, own))

    def _contrast(
        self, own: Values, values: Values, order: Sequence[str], old: str | None, new: str | None
    ) -> tuple[str, str]:
        """For one text, the change starts from the value that it has."""
        usual = effects.usual_contrast(values, order)
        old = own[0] if self._is_one else old
        new = new or next(value for value in reversed(usual) if value != old)
        old = old or next(value for value in usual if value != new)
        if old == new:
            raise ExplainerError(f"That is “{new}” already, so nothing would change.")
        return old, new

    def _estimated(self, pool: Pool, editor: SpanEditor, concept: str, old: str, new: str, own: Values) -> Effect:
        kept = set([at for at, value in enumerate(own) if value in (old, new)][: self._most])
        chosen = [value if at in kept else None for at, value in enumerate(own)]
        return effects.of_labelled(pool, editor, concept, old, new, self._texts, chosen)

    def _from_description(self, concept: str, baseline: str | None, value: str | None) -> Finding:
        settings = self._workspace.settings
        if not (judge := self._workspace.steer):
            raise ExplainerError(
                f"“{concept}” is no column, and labelling it needs the model in --steer, which is off."
            )
        if baseline and (not value or name_key(baseline) == name_key(value)):
            raise ExplainerError(f"Say what {concept} should change to from “{baseline}”.")
        finder, origin = described.ConceptFinder(judge, concept), f"model-labelled by {judge.name}"
        old, new = (baseline or described.opposite(value), value) if value else (described.ABSENT, described.MENTIONED)
        try:
            is_foreign = not is_english(" ".join(text.prose for text in self._texts[:REWRITTEN]), settings)
            rewriter = Rewriter(finder, old, new) if settings.editor and not is_foreign else None
            lack = "The editor writes only English." if settings.editor else "No editor is set."
        except ExplainerError as error:
            rewriter, lack = None, f"The editor is not available. {error}"
        if rewriter:
            done = rewriter.pairs(self._texts[:_LABELLED_POOL], self._sample or REWRITTEN)
            effect = effects.of_rewrites(self._workspace.classifier, old, new, done.pairs)
            return replace(self._found(concept, origin, effect), tried=done.tried)
        found = self._found(concept, origin, self._by_swapping(finder, old, new))
        return replace(found, caveat=f"{lack} So other rows stood in, which may differ in more than {concept}.")

    def _by_swapping(self, finder: described.ConceptFinder, old: str, new: str) -> Effect:
        workspace = self._workspace
        others = workspace.rows.sample(_LABELLED_POOL, workspace.settings.seed).inputs
        texts: list[Input] = list(dict.fromkeys([*self._texts[:_LABELLED_POOL], *others]))[:_LABELLED_POOL]
        labels = finder.values(texts, old, new)
        if missing := [value for value in (old, new) if value not in labels]:
            raise ExplainerError(
                f"In none of {len(texts):,} rows was “{finder.concept}” found to be {missing[0]}, so nothing compares."
            )
        by_text = dict(zip(texts, labels, strict=True))
        pool = Pool(texts, {finder.concept: labels}, workspace.classifier, workspace.settings)
        return self._estimated(pool, SpanEditor(pool), finder.concept, old, new, [by_text.get(t) for t in self._texts])

    def _value(self, said: str, options: list[str]) -> str:
        """The option that was named, or the one clearly nearest in meaning, as "Positive" is to "good"."""
        if exact := [option for option in options if name_key(option) == name_key(said)]:
            return exact[0]
        synonyms = {
            name_key(word): name for name, words in prompt_file("concepts")["synonyms"].items() for word in words
        }
        if alike := [option for option in options if name_key(option) == synonyms.get(name_key(said))]:
            return alike[0]
        present = [option for option in options if not is_absent(option)]
        own, *theirs = embedder(self._workspace.settings.embedder)([said, *present])
        (best, choice), *rest = sorted(
            ((float(own @ vector), option) for vector, option in zip(theirs, present, strict=True)), reverse=True
        )
        if said.isdecimal() or best < _LEAST_LIKENESS or (rest and best - rest[0][0] < _CLEAR_LEAD):
            raise ExplainerError(f"“{said}” is not one of its values: {quoted(options, 'or')}.")
        return choice
