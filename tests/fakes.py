"""Models with known answers, and tiny checkpoints with random weights."""

import csv
import re
from pathlib import Path

import numpy as np
import torch
import transformers
from scipy.special import expit
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

WEIGHTS = {"superb": 4, "wonderful": 4, "great": 3, "good": 2, "rude": -4, "awful": -4, "cold": -2, "bad": -3}


def keyword_model(texts):
    """Its log-odds of positive are the sum of its words' weights, less 0.5."""
    joined = [text if isinstance(text, str) else " ".join(text) for text in texts]
    sums = [sum(WEIGHTS.get(word, 0) for word in re.findall(r"\w+", text.lower())) - 0.5 for text in joined]
    return [{"negative": expit(-total), "positive": expit(total)} for total in sums]


def knows_the_demo(texts):
    """Right on the demo rows, so that it counts as a judge, and the keyword model on any other text."""
    with (Path(__file__).parents[1] / "assets" / "demo-reviews.csv").open(encoding="utf-8") as file:
        gold = {row["text"]: row["label"] for row in csv.DictReader(file)}
    return keyword_model([{"positive": "superb", "negative": "awful"}.get(gold.get(text), text) for text in texts])


def always_positive(texts):
    return [{"negative": 0.1, "positive": 0.9} for _ in texts]


def always_negative(texts):
    return [{"negative": 0.9, "positive": 0.1} for _ in texts]


def ignores_cold(texts):
    return keyword_model([text.replace("cold", "") for text in texts])


def three_way(texts):
    return [
        {"low": 0.6 * row["negative"], "middle": 0.4, "high": 0.6 * row["positive"]} for row in keyword_model(texts)
    ]


def leaning(texts):
    """It ranks texts as the keyword model does, but calls nearly all of them positive."""
    odds = [np.log(row["positive"] / row["negative"]) + 4 for row in keyword_model(texts)]
    return [{"negative": expit(-value), "positive": expit(value)} for value in odds]


def tags(texts):
    return [{"food": 0.9 if "soup" in text else 0.1, "staff": 0.8 if "waiter" in text else 0.2} for text in texts]


def byte_tokenizer(decoder=False):
    """Without merges, so an emoji spans four tokens. It has no mask token, and no length limit set."""
    special = ["<s>", "<pad>", "</s>"]
    vocabulary = {token: i for i, token in enumerate(special + sorted(pre_tokenizers.ByteLevel.alphabet()))}
    core = Tokenizer(models.BPE(vocabulary, []))
    core.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    core.decoder = decoders.ByteLevel()
    if decoder:
        return transformers.PreTrainedTokenizerFast(tokenizer_object=core, eos_token="</s>")
    core.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=core, bos_token="<s>", eos_token="</s>", pad_token="<pad>"
    )


def wordpiece_tokenizer():
    letters = "abcdefghijklmnopqrstuvwxyz"
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "fine", "awful", "the", "shop", "is", *".,!'"]
    vocabulary = [*words, *letters, *(f"##{letter}" for letter in letters)]
    return transformers.BertTokenizer(vocab={token: i for i, token in enumerate(vocabulary)})


def tiny_checkpoint(folder, family="bert", dtype=torch.float32, bias=None, **config):
    torch.manual_seed(0)
    tokenizer = (
        wordpiece_tokenizer() if family in ("bert", "deberta-v2") else byte_tokenizer(family in ("gpt2", "llama"))
    )
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "max_position_embeddings": 128}
    sizes |= {} if family == "gpt2" else {"intermediate_size": 32, "pad_token_id": tokenizer.pad_token_id}
    settings = transformers.AutoConfig.for_model(
        family, vocab_size=len(tokenizer), initializer_range=0.3, **sizes, **config
    )
    net = transformers.AutoModelForSequenceClassification.from_config(settings)
    if bias is not None:
        net.classifier.weight.data.zero_()
        net.classifier.bias.data = torch.tensor(bias)
    net.to(dtype).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)
