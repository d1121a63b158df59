"""Training the editor's adapter."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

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
_POLISHING_RATE, _REHEARSED, _FAULTY_SHOWN, _CONTRAST = 4e-4, 0.27, 2, 0.5
_CHANGED_WEIGHT = 2.0
_ONE_WAY = ("news", "concepts", "intents-other", "tone")


class Lesson(NamedTuple):
    prompt: list[int]
    reply: list[int]
    weights: list[float]
    """Of each of the reply's tokens."""
    faulty: list[list[int]]
    """Replies that the editor gave, and should find less likely than this one."""


def orders_of(task: Task, chance: random.Random) -> Iterator[tuple[RewriteRequest, str]]:
    """Each edit both ways, with the hints that the editor may be given in use, drawn at random."""
    for line in (line for line in task.lines if not line.marks):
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


def lesson_of(order: RewriteRequest, edit: str, script: Script, faulty: Sequence[str] = ()) -> Lesson:
    source, reply = script.reply(order.text), script.reply(edit)
    weights = [1.0] * len(reply)
    for kind, _, _, first, end in SequenceMatcher(None, source, reply, autojunk=False).get_opcodes():
        for at in range(first, min(max(end, first + 1), len(reply))) if kind != "equal" else ():
            weights[at] = _CHANGED_WEIGHT
    return Lesson(
        script.ids(script.prompt(order)), script.ids(reply), weights, [script.ids(script.reply(own)) for own in faulty]
    )


def contrasts_of(task: Task, script: Script, chance: random.Random) -> Iterator[Lesson]:
    """For each text that the editor got wrong, a good edit beside faulty ones."""
    by_order = defaultdict[tuple[str, str], list[Written]](list)
    for line in (line for line in task.lines if line.marks):
        by_order[line.source, line.new].append(line)
    for lines in by_order.values():
        good, faulty = [one for one in lines if one.marks == "cl"], [one.edit for one in lines if one.marks != "cl"]
        if good and faulty:
            line, shown = chance.choice(good), chance.sample(faulty, min(len(faulty), _FAULTY_SHOWN))
            yield lesson_of(order_of(line, task, chance), line.edit, script, shown)


def loss_of(net: Any, batch: list[Lesson]) -> torch.Tensor:
    def padded(rows: Sequence[Sequence[float]]) -> torch.Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True)

    others = [at for at, one in enumerate(batch) for _ in one.faulty]
    prompts, owners = padded([one.prompt for one in batch]), [*range(len(batch)), *others]
    replies = padded([*(one.reply for one in batch), *(own for one in batch for own in one.faulty)])
    read = net.encoder(input_ids=prompts, attention_mask=prompts > 0).last_hidden_state
    logits = net(
        encoder_outputs=(read[owners],),
        attention_mask=(prompts > 0)[owners],
        decoder_input_ids=net.prepare_decoder_input_ids_from_labels(replies),
        use_cache=False,
    ).logits
    losses = torch.nn.functional.cross_entropy(logits.flatten(0, 1).float(), replies.flatten(), reduction="none")
    losses, weights = losses.view(replies.shape) * (replies > 0), padded([one.weights for one in batch])
    nats = losses.sum(1)
    behind = torch.nn.functional.softplus(_CONTRAST * (nats[others] - nats[len(batch) :]))
    # Over a fixed number of tokens, so that a short text's change counts no more than a long one's.
    return ((losses[: len(batch), : weights.shape[1]] * weights).sum() + behind.sum()) / (25 * len(batch))


def train(folder: Path, out: Path, start: Path | None) -> None:
    """A pass over the written edits, unless it has weights to `start` from, and then one over its own faults."""
    # Both of these give the same results, sooner.
    net, tokenizer = hub.load_network(
        DEFAULT_EDITOR, AutoModelForSeq2SeqLM, attn_implementation="eager", dense_act_fn="gelu_pytorch_tanh"
    )
    script, tasks = Script(tokenizer), tasks_in(folder / "edits", folder / "marks")
    fitting.add_adapters(net, _RANK, start=start)

    def batches_of(is_polishing: bool, chance: random.Random) -> list[list[Lesson]]:
        orders = [pair for task in tasks for pair in orders_of(task, chance)]
        lessons = [lesson_of(*pair, script) for pair in orders if not is_polishing or chance.random() < _REHEARSED]
        lessons += [one for task in tasks for one in contrasts_of(task, script, chance)] if is_polishing else []
        return fitting.of_like_length(
            lessons, lambda one: len(one.prompt) // 8 * 1_000 + len(one.reply), _BATCH, chance
        )

    first = out.with_stem(f"{out.stem}-unpolished")
    if first.exists():
        fitting.take_weights(net, first)
    elif not start:
        fitting.fit(net, partial(batches_of, False), partial(loss_of, net), 1, _RATE, first)
        low_rank.save(net, first)
    fitting.fit(net, partial(batches_of, True), partial(loss_of, net), 1, _POLISHING_RATE, out)
    low_rank.save(net, out)
    first.unlink(missing_ok=True)
