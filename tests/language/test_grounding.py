"""From the words that were pointed at to the data's names. The parses are written here, in the training notation."""

import runpy
from pathlib import Path

import pandas as pd
import pytest
from fakes import keyword_model

from explainer import Explainer
from explainer.language.grounding import Grounding
from explainer.language.mentions import Spelling, words_of
from explainer.language.names import Names

parse_of = runpy.run_path(str(Path(__file__).parents[2] / "training" / "reader" / "notation.py"))["parse_of"]
NAMES = Names(
    labels=["card_lost", "card_arrival", "Sci/Tech", "top_up_failed"],
    columns={"channel": ["phone", "Web chat"], "is_original": ["True", "False"], "amount": [], "days": [], "date": []},
    numeric=["amount", "days"],
    dated={"date": [2023, 2024]},
    ids={"T-1049"},
    codes={"t1049": "T-1049", "1049": "T-1049"},
)


def reading(line):
    said, written = line.split(" => ")
    return Grounding(said, words_of(said, NAMES, Spelling(said.lower().split(), [])), NAMES).reading(
        parse_of(written, said)
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            'lost cards via web chat => count gold="lost cards" cell="web chat"',
            "gold label is card_lost and channel is Web chat",
        ),
        ("sci/tech ones => count cell=sci/tech", "gold label is Sci/Tech"),
        ("where is_original is False => count column=is_original cell=False", "is_original is False"),
        ("amount over $1,500 => count column=amount amount>1,500", "amount > 1500"),
        (
            "amount under -5, 2 to 4 days => count column=amount amount<-5 column=days amount=2..4",
            "amount < -5 and days between 2 and 4",
        ),
        ('since March 2024 => count date>="March 2024"', "date >= 2024-03-01"),
        ('after Feb 2024 => count date>"Feb 2024"', "date > 2024-02-29"),
        ('in Q2 2023 => count date="Q2 2023"', "date between 2023-04-01 and 2023-06-30"),
        ('from January to March 2024 => count date=January.."March 2024"', "date between 2024-01-01 and 2024-03-31"),
        ("ticket 1049 => show id=1049", "id is T-1049"),
        ("rows 3 and ten to twenty-two => show id=3 id=ten..twenty-two", "(id is 3) or (id between 10 and 22)"),
        ("over 90% sure => count confidence>90", "confidence > 0.9"),
        (
            "false alarms for card_lost => count false_positives gold=card_lost",
            "gold label is not card_lost and predicted label is card_lost",
        ),
    ],
)
def test_conditions(line, expected):
    assert (str(reading(line).where), reading(line).doubt) == (expected, "")


def test_a_share_that_is_left_out_gives_the_share_that_is_kept():
    assert reading("we can send 15% to people => threshold coverage!=15").args == {"coverage": 0.85}


def test_a_name_that_fits_two_labels_is_asked_about():
    found = reading("card tickets => count gold=card")
    assert "fits several" in found.doubt and found.where is None
    assert {"gold label is card_lost", "gold label is card_arrival"} <= {str(one.where) for one in found.instead}


@pytest.mark.parametrize("date", ["01/03/2024", "March"])
def test_a_date_that_could_be_two_is_asked_about(date):
    assert "cannot tell" in reading(f"since {date} => count date>={date}").doubt


def test_dates_are_compared_by_their_day():
    days = ["2024-02-29", "2024-03-01T23:10:00", "2024-03-31 08:00", "", "2024-04-01"]
    explainer = Explainer(keyword_model, pd.DataFrame({"text": list("abcde"), "sent": days}), judges=[])
    march = {"subject": "column", "column": "sent", "test": "between", "values": ["2024-03-01", "2024-03-31"]}
    assert [row["id"] for row in explainer.run("show", where={"groups": [[march]]})["rows"]] == [1, 2]
