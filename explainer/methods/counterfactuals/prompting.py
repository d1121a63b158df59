"""Asking an LLM to rewrite one text: the parts that FIZLE, FitCF, iFlip and Polyjuice share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from explainer.core import progress
from explainer.core.text import Edit, Input, Span, apply_edits, is_word, listed, read_parts, word_spans
from explainer.methods.attribution.explain import explain
from explainer.methods.counterfactuals.changes import is_allowed
from explainer.methods.counterfactuals.method import EditRequest, Proposals
from explainer.models.llm import prompts
from explainer.models.llm.client import Messages, Prompt, writer

FIZLE_TEMPERATURE = 0.4
Example = Mapping[str, str]


class Editor:
    """Of a pair it edits the second text, unless only the first may change. The unread part is never sent."""

    def __init__(self, request: EditRequest) -> None:
        self.request = request
        self.llm = writer(request.settings)
        self.prompts = prompts.editing_prompts(request.settings.prompts)
        source, field = request.source, request.editable[-1].field
        self.span = read_parts([Span(0, len(source[field]), field)], request.classifier.unread(source))[0]
        self._replies = 0
        self._faults: Counter[str] = Counter()

    @property
    def examples(self) -> list[Example]:
        """A hosted model gets none, as in the papers."""
        return [] if self.llm.is_remote else self.prompts["examples"]

    def ask(self, name: str, example: Example | None = None, **values: str) -> tuple[str, str]:
        """The user's turn that a prompt makes, about the request's text or about an example."""
        words = self.request.task.words
        own = {"label": words[self.request.label], "target": words[self.request.target]}
        own |= {"task": self.request.task.preamble, "rules": self._rules(), "input": self._input()}
        if example:
            shown = example.get("input") or self.prompts["input"].format(text=prompts.escaped(example["text"]))
            own = {"task": "", "rules": "", **example, "input": shown}
        return "human", self.prompts[name].format(**own | values)

    def answer(self, text: str, example: Example | None = None) -> tuple[str, str]:
        """The LLM's turn that gives an edit."""
        return "ai", self._opening(example) + prompts.tagged(text)

    def _opening(self, example: Example | None = None) -> str:
        """A small model heeds the target best when it has just said it."""
        changes_label = self.request.label != self.request.target
        return self.ask("opening", example)[1] if self.llm.is_in_process and changes_label else ""

    def _input(self) -> str:
        source, text = self.request.source, prompts.escaped(self.span.of(self.request.source))
        if source.text_pair is None:
            return self.prompts["input"].format(text=text)
        own, other = ("first", "second") if self.span.field == "text" else ("second", "first")
        context = prompts.escaped(source.text_pair if self.span.field == "text" else source.text)
        return self.prompts["pair_input"].format(text=text, context=context, own=own, other=other)

    def _rules(self) -> str:
        source, editable = self.request.source, set(self.request.editable)
        words = [word for word in word_spans(source) if word.overlaps(self.span) and is_word(word.of(source))]
        fixed, free = [w for w in words if w not in editable], [w for w in words if w in editable]
        name, named = ("keep", fixed) if len(fixed) <= len(free) else ("only", free)
        return self.prompts[name].format(words=comma_separated(source, named)) if fixed else ""

    def _prompt(self, turns: Messages, temperature: float, sample: int, **options: Any) -> Prompt:
        messages = [("system", self.prompts["system"].format()), *turns]
        return Prompt(messages, temperature, self.request.settings.seed * 1_000 + sample, **options)

    def remark(self, turns: Messages) -> str:
        """A short reply that is not an edit."""
        progress.report(f"Asking {self.llm.name}")
        return self.llm.write(self._prompt(turns, FIZLE_TEMPERATURE, 0, closing="\n", max_tokens=48)).text

    def edits(self, asks: Sequence[tuple[Messages, int]], temperature: float = FIZLE_TEMPERATURE) -> list[Input]:
        """The usable edits in the replies to these conversations, each with the number of its sample."""
        progress.report(f"Asking {self.llm.name}")
        old = self.span.of(self.request.source)
        bounds = {
            "opening": self._opening() + prompts.OPENING,
            "closing": prompts.CLOSING,
            "max_tokens": len(old.encode()) // 2 + 32,
        }
        found = []
        for reply in self.llm.write_all([self._prompt(turns, temperature, n, **bounds) for turns, n in asks]):
            text, fault = prompts.new_text(reply)
            edit = apply_edits(self.request.source, [Edit(self.span, text or "")])
            if text and prompts.is_refusal(text, old):
                fault = "a refusal"
            elif text and not is_allowed(self.request, edit):
                fault = "the text unchanged" if text.lower() == old.lower() else "not a change that was allowed"
            self._replies += 1
            self._faults.update([fault] if fault else [])
            found += [] if fault else [edit]
        return found

    def samples(self, turns: Messages) -> list[Input]:
        """One reply for each edit wanted, as FIZLE does not try again."""
        first = len(self.request.avoid)
        return self.edits([(turns, first + n) for n in range(self.request.count)])

    def own_part(self, edit: Input) -> str:
        """What the LLM wrote of an edit."""
        after = len(self.request.source[self.span.field]) - self.span.end
        return edit[self.span.field][self.span.start : len(edit[self.span.field]) - after]

    def telling_words(self, text: Input, label: int, count: int) -> str:
        """The words that the classifier's own attribution ranks first."""
        run = explain(self.request.classifier, text, label, self.request.settings, quick=True)
        spans = [s for s, score in run.ranked if score > 0 and s.field == self.span.field and is_word(s.of(text))]
        return comma_separated(text, spans[:count]) or "no single word"

    @property
    def notes(self) -> list[str]:
        if self._replies == 1:
            return [f"The LLM's reply was {fault}." for fault in self._faults]
        faults = listed([f"{count} {'was' if count == 1 else 'were'} {fault}" for fault, count in self._faults.items()])
        return [f"Of the LLM's {self._replies} replies, {faults}."] if faults else []

    def proposals(self, texts: list[Input], *notes: str) -> Proposals:
        return Proposals(texts, self.llm.name, [*notes, *self.notes])


def comma_separated(source: Input, words: Sequence[Span]) -> str:
    return ", ".join(dict.fromkeys(word.of(source) for word in words))
