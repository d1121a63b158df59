from pathlib import Path

import fakes
import joblib
import pandas as pd
import pytest
from manual import command_under
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from explainer import Explainer, ExplainerError
from explainer.apps.cli.main import main
from explainer.core.settings import Settings
from explainer.core.text import Input, find_phrase, sentence_spans, tokens
from explainer.models.helpers.languages import MULTILINGUAL, suited

ROWS = Path(__file__).parents[2] / "benchmarks" / "languages"
GERMAN = "Das Paket ist leider immer noch nicht bei mir angekommen."


def inputs(name):
    return list(map(Input, pd.read_csv(ROWS / f"{name}.csv").text))


def test_chinese_is_cut_into_words_and_japanese_into_characters():
    assert tokens("我的快递3天到达 OK？") == ["我", "的", "快递", "3", "天", "到达", "OK", "？"]
    assert tokens("東京です") == ["東", "京", "で", "す"]
    assert find_phrase(Input("我的快递"), "的 快递")


@pytest.mark.parametrize(
    "sentences",
    [
        ["Es kam am 3. März, ca. zwei Tage zu spät.", "Das ist z. B. ärgerlich!"],
        ["他说：“明天到。”", "结果没到！", "怎么办?", "请回复"],
        ["I gave it 3.", "That is all."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    source = Input((" " * (" " in sentences[0])).join(sentences))
    assert [span.of(source) for span in sentence_spans(source)] == sentences


@pytest.mark.parametrize(("name", "code"), [("german", "de"), ("chinese", "zh")])
def test_the_data_chooses_the_helpers_that_the_user_left_alone(name, code):
    settings = suited(Settings(filler="mine"), inputs(name))
    assert (settings.language, settings.embedder, settings.filler) == (code, MULTILINGUAL["embedder"], "mine")


def test_english_data_keeps_its_helpers_and_a_wrong_code_is_refused():
    assert suited(Settings(), [*[Input("The soup was cold, and so was the waiter.")] * 9, Input(GERMAN)]) == Settings()
    assert suited(Settings(language="en-GB"), inputs("german")) == Settings()
    with pytest.raises(ExplainerError, match="two-letter code"):
        suited(Settings(language="German"), [])


def test_english_helpers_neither_vote_nor_edit_on_a_german_text():
    explainer = Explainer(fakes.keyword_model)
    assert explainer.run("judge", text=GERMAN)._turn.text.count("does not read German") == 2
    with pytest.raises(ExplainerError, match="knows only English"):
        explainer.run("counterfactual", text=GERMAN, method="guided")


@pytest.mark.slow
def test_with_no_flags_chinese_rows_get_a_judge_and_an_embedder_that_read_them():
    def model(texts):
        return [{"物流": 0.1, "退款": 0.9} if "退款" in text else {"物流": 0.8, "退款": 0.2} for text in texts]

    texts = ["我的快递三天没动了。", "申请的退款还没到账。", "包裹一直在路上，什么时候送到？", "请把钱退给我。"]
    explainer = Explainer(model, pd.DataFrame({"text": texts}))
    assert "reads Chinese" in explainer.describe()
    assert "because of “退款”" in explainer.run("attribute", rows=[1])._turn.text
    assert explainer.run("similar", rows=[2])["rows"][0]["id"] == 0
    assert explainer.run("judge", rows=[1])["panel"] == "退款"


@pytest.mark.slow
def test_the_manuals_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (data := pd.read_csv(ROWS / "german.csv")[["text", "label"]]).to_csv("anfragen.csv", index=False)
    joblib.dump(make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(data.text, data.label), "router.joblib")
    assert main(command_under("Texts in another language")) == 0
    said = capsys.readouterr()
    assert "The texts are in German" in said.err and "The model labels row 0 Lieferung" in said.out
