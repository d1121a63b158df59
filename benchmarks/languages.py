"""Words, neighbours and judges on model-written German and Chinese rows, with the English helpers beside them.

Each row names the word that its writer took to carry the label. The classifier is TF-IDF over characters, fitted to
the other rows in five folds, so it shares nothing with any helper.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline

from explainer import Explainer
from explainer.core.text import tokens

ROWS = Path(__file__).parent / "languages"


def measured(data: pd.DataFrame) -> dict[str, object]:
    texts, top_words = data[["text", "label"]], []
    for others, own in KFold(5, shuffle=True, random_state=0).split(data):
        model = make_pipeline(TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4)), LogisticRegression(C=30))
        explainer = Explainer(model.fit(data.text[others], data.label[others]), texts)
        for at in own.tolist():
            if (why := explainer.run("attribute", rows=[at]))["label"] == data.label[at]:
                top_words.append(max(why["words"], key=lambda word: word["score"])["text"] in data.word[at])
    figures: dict[str, object] = {
        "marked word is one unit": np.mean(
            [word in tokens(text) for text, word in zip(data.text, data.word, strict=True)]
        ),
        "top word is the marked one": f"{sum(top_words)} of {len(top_words)}",
    }
    for name, asked in {"default": explainer, "English helpers": Explainer(model, texts, language="en")}.items():
        nearest = [asked.run("similar", rows=[at])["rows"][0]["id"] for at in range(len(data))]
        votes = pd.Series([asked.run("judge", rows=[at])["panel"] for at in range(len(data))])
        figures[f"{name}: nearest row has the label"] = np.mean(data.label[nearest].to_numpy() == data.label)
        figures[f"{name}: judges right"] = f"{(votes == data.label).sum()} of {votes.notna().sum()} decided"
    return figures


if __name__ == "__main__":
    print(pd.DataFrame({path.stem: measured(pd.read_csv(path)) for path in sorted(ROWS.glob("*.csv"))}).to_string())
