"""Words, neighbours and judges on model-written German and Chinese rows, with the English helpers beside them.

Each row names the word that its writer took to carry the label. No figure depends on the classifier.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explainer import Explainer
from explainer.core.text import tokens

ROWS = Path(__file__).parent / "languages"


def measured(data: pd.DataFrame) -> dict[str, object]:
    model = make_pipeline(TfidfVectorizer(analyzer="char"), LogisticRegression()).fit(data.text, data.label)
    is_whole = [word in tokens(text) for text, word in zip(data.text, data.word, strict=True)]
    figures: dict[str, object] = {"marked word is one unit": np.mean(is_whole)}
    for name, language in {"default": None, "English helpers": "en"}.items():
        explainer = Explainer(model, data[["text", "label"]], language=language)
        nearest = [explainer.run("similar", rows=[at])["rows"][0]["id"] for at in range(len(data))]
        votes = pd.Series([explainer.run("judge", rows=[at])["panel"] for at in range(len(data))])
        figures[f"{name}: nearest row has the label"] = np.mean(data.label[nearest].to_numpy() == data.label)
        figures[f"{name}: judges right"] = f"{(votes == data.label).sum()} of {votes.notna().sum()} decided"
    return figures


if __name__ == "__main__":
    print(pd.DataFrame({path.stem: measured(pd.read_csv(path)) for path in sorted(ROWS.glob("*.csv"))}).to_string())
