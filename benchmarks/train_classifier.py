"""Train a classifier for the walk-throughs: DistilBERT, or a TF-IDF pipeline when OUT ends in .joblib."""

import argparse
import random
from pathlib import Path

import joblib
import pandas as pd
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from tqdm import tqdm
from transformers import (
    AutoModelForSequenceClassification,
    AutoTokenizer,
    get_linear_schedule_with_warmup,
)

BASE = "distilbert/distilbert-base-uncased"
BATCH = 32


def train_tfidf(texts: list[str], labels: list[str], out: Path) -> None:
    pipeline = make_pipeline(TfidfVectorizer(sublinear_tf=True), LogisticRegression(C=10, max_iter=1000))
    joblib.dump(pipeline.fit(texts, labels), out)


def train_distilbert(fields: list[list[str]], labels: list[str], epochs: int, out: Path) -> None:
    torch.manual_seed(0)
    shuffler = random.Random(0)
    names = sorted(set(labels))
    tokenizer = AutoTokenizer.from_pretrained(BASE)
    net = AutoModelForSequenceClassification.from_pretrained(
        BASE, id2label=dict(enumerate(names)), label2id={name: i for i, name in enumerate(names)}
    ).train()
    steps = epochs * -(-len(labels) // BATCH)
    optimizer = torch.optim.AdamW(net.parameters(), lr=5e-5, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
    for _ in range(epochs):
        # Rows of about the same length share a batch, which halves the padding.
        order = sorted(range(len(labels)), key=lambda i: sum(len(f[i]) for f in fields) + 20 * shuffler.random())
        batches = [order[at : at + BATCH] for at in range(0, len(order), BATCH)]
        shuffler.shuffle(batches)
        for batch in tqdm(batches):
            texts = [[field[i] for i in batch] for field in fields]
            encoded = tokenizer(*texts, padding=True, truncation=True, max_length=96, return_tensors="pt")
            net(**encoded, labels=torch.tensor([names.index(labels[i]) for i in batch])).loss.backward()
            torch.nn.utils.clip_grad_norm_(net.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    net.save_pretrained(out)
    tokenizer.save_pretrained(out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--text", nargs="+", default=["text"], help="one column, or two for pairs")
    parser.add_argument("--label", default="label")
    parser.add_argument("--epochs", type=int, default=1)
    args = parser.parse_args()
    table = pd.read_csv(args.data, sep="\t" if args.data.suffix == ".tsv" else ",", keep_default_na=False)
    fields, labels = [table[column].tolist() for column in args.text], table[args.label].tolist()
    if args.out.suffix == ".joblib":
        train_tfidf(fields[0], labels, args.out)
    else:
        train_distilbert(fields, labels, args.epochs, args.out)


if __name__ == "__main__":
    main()
