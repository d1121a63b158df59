"""Training the editor's adapter."""

import random
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSeq2SeqLM

from explainer.core.settings import DEFAULT_EDITOR
from explainer.core.text import Input, Span, is_content_word, share_changed, word_spans
from explainer.methods.counterfactuals.polyjuice.codes import tag
from explainer.models.helpers.editor import RewriteRequest, Script
from explainer.models.runtime import hub, low_rank
from training import fitting
from training.editor.edits import Task, Written, tasks_in

_RANK, _BATCH, _RATE = 24, 24, 1e-3
_CHANGED_WEIGHT = 2.0
_ONE_WAY = ("news", "concepts", "intents-other", "tone")

Lesson = tuple[list[int], list[int], list[float]]
"""The prompt's tokens, the reply's, and the weight of each of those."""


def orders_of(task: Task, chance: random.Random) -> Iterator[tuple[RewriteRequest, str]]:
    """Each edit both ways, with the hints that the editor may be given in use, drawn at random."""
    for line in task.lines:
        if not line.changes:
            yield RewriteRequest(line.source, line.old, line.new, style=["part"]), line.source
        else:
            # The longest texts and the simplest are learnt one way only, for time.
            ways = 1 if task.file in _ONE_WAY and chance.random() < 0.7 else 2
            for one in chance.sample([line, line.reversed()], ways):
                yield order_of(one, task, chance), one.edit
            if len(line.changes) > 1 and task.file != "concepts" and chance.random() < 0.2:
                half = chance.choice([line, line.reversed()]).half_done(chance)
                yield RewriteRequest(half.source, half.old, half.new, context=half.context, style=["mend"]), half.edit


def order_of(line: Written, task: Task, chance: random.Random) -> RewriteRequest:
    own, share = (line.source, line.edit), share_changed(Input(line.source), Input(line.edit))
    is_nameless = chance.random() < 0.04 and not line.context and task.file != "concepts"
    is_hinted = is_nameless or (task.is_of_subjects and chance.random() < 0.85)
    typical = task.hints.typical(line.new, own) if is_hinted else []
    examples = task.hints.examples(line.new, line.source, own)[:3] if is_hinted and task.file != "news" else []
    style = ["small" if share <= 0.15 else "medium" if share <= 0.3 else "large"] * (chance.random() < 0.5)
    if chance.random() < 0.12 and (code := tag(Input(line.source), Input(line.edit)).code):
        style = [code]
    style = ["part"] if task.file == "reviews" and chance.random() < 0.7 else style
    is_named = not (is_nameless and (typical or examples))
    return RewriteRequest(
        line.source,
        line.old * is_named,
        line.new * is_named,
        typical,
        chance.choice(examples) if examples and chance.random() < 0.7 else "",
        line.context,
        style + ["first"] * line.is_first,
        _marked(line, chance) if chance.random() < 0.3 else (),
    )


def _marked(line: Written, chance: random.Random) -> list[Span]:
    """As attribution does, this misses some of the words that must change."""
    words = [word for word in word_spans(Input(line.source)) if is_content_word(word.of(Input(line.source)))]
    changed = [word for word in words if any(word.overlaps(line.place(at)) for at in line.changes)]
    return chance.sample(changed, chance.randint(1, min(len(changed), 4))) if changed else []


def lesson_of(order: RewriteRequest, edit: str, script: Script) -> Lesson:
    source, reply = script.reply(order.text), script.reply(edit)
    weights = [1.0] * len(reply)
    for kind, _, _, first, end in SequenceMatcher(None, source, reply, autojunk=False).get_opcodes():
        for at in range(first, min(max(end, first + 1), len(reply))) if kind != "equal" else ():
            weights[at] = _CHANGED_WEIGHT
    return script.ids(script.prompt(order)), script.ids(reply), weights


def train(folder: Path, out: Path, epochs: int) -> None:
    # Both of these give the same results, sooner.
    net, tokenizer = hub.load_network(
        DEFAULT_EDITOR, AutoModelForSeq2SeqLM, attn_implementation="eager", dense_act_fn="gelu_pytorch_tanh"
    )
    script, tasks = Script(tokenizer), tasks_in(folder / "edits")
    fitting.add_adapters(net, _RANK)

    def batches_of(chance: random.Random) -> list[list[Lesson]]:
        lessons = [lesson_of(order, edit, script) for task in tasks for order, edit in orders_of(task, chance)]
        return fitting.of_like_length(lessons, lambda one: len(one[0]) // 8 * 1_000 + len(one[1]), _BATCH, chance)

    def loss_of(batch: list[Lesson]) -> torch.Tensor:
        prompts, replies, weights = (pad_sequence([torch.tensor(one[at]) for one in batch], True) for at in range(3))
        said = net.prepare_decoder_input_ids_from_labels(replies)
        logits = net(input_ids=prompts, attention_mask=prompts > 0, decoder_input_ids=said, use_cache=False).logits
        losses = torch.nn.functional.cross_entropy(logits.flatten(0, 1).float(), replies.flatten(), reduction="none")
        # Over a fixed number of tokens, so that a short text's change counts no more than a long one's.
        return (losses * weights.flatten()).sum() / (25 * len(batch))

    fitting.fit(net, batches_of, loss_of, epochs, _RATE, out)
    low_rank.save(net, out)
