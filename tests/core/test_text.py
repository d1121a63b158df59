import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.answers.display import diff, pieces
from explainer.core.text import (
    Edit,
    Input,
    Span,
    apply_edits,
    find_phrase,
    percent,
    sentence_spans,
    share_changed,
    without,
    word_spans,
)
from explainer.methods.english.grammar import fitted

texts = st.text(st.sampled_from("ab I'’-.,!\n\t😀好é\u0301<>") | st.characters(exclude_categories=["Cs"]), max_size=40)


@given(texts, st.none() | texts)
def test_spans_index_the_text_and_cover_all_but_its_spaces(text, pair):
    source = Input(text, pair)
    for spans in (word_spans(source), sentence_spans(source)):
        assert "".join("".join(span.of(source) for span in spans).split()) == "".join((text + (pair or "")).split())


@given(texts, st.data())
def test_an_edit_changes_nothing_outside_its_span(text, data):
    start = data.draw(st.integers(0, len(text)))
    end, new = data.draw(st.integers(start, len(text))), data.draw(texts)
    assert apply_edits(Input(text, "other"), [Edit(Span(start, end), new)]) == Input(
        text[:start] + new + text[end:], "other"
    )


@given(texts)
def test_with_nothing_deleted_the_text_is_unchanged(text):
    source = Input(text)
    assert without(source, []) == source
    assert "".join(piece.text for piece in pieces(source, [(span, 1) for span in word_spans(source)], [])) == text


@given(texts, texts)
def test_a_diff_holds_both_texts(before, after):
    parts = diff(Input(before), Input(after))
    assert "".join(piece.text for piece in parts if piece.mark != "added") == before
    assert "".join(piece.text for piece in parts if piece.mark != "removed") == after


def test_a_word_is_found_whole_not_as_a_substring():
    assert find_phrase(Input("This is his list"), "is") == [Span(5, 7)]


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("It was a good, long film.", "good", "awful", "It was an awful, long film."),
        ("An awful film!", "awful", "useful", "A useful film!"),
        ("Awful acting.", "Awful", "great", "Great acting."),
        ("AWFUL ACTING", "AWFUL", "great", "GREAT ACTING"),
        ("Not good at all.", "Not", "", "Good at all."),
        ("It is a very odd film.", "very", "", "It is an odd film."),
        ("It was good, mostly.", "good", "", "It was, mostly."),
    ],
)
def test_new_words_keep_case_punctuation_and_articles(text, old, new, expected):
    source = Input(text)
    assert apply_edits(source, fitted(source, find_phrase(source, old)[0], new)).text == expected


def test_an_insertion_at_the_start_takes_over_the_capital():
    source = Input("Worth seeing.")
    assert apply_edits(source, fitted(source, Span(0, 0), "not")).text == "Not worth seeing."


def test_sentences_do_not_end_at_titles_or_decimals():
    source = Input("Dr. No cost 3.50 dollars. Worth it! Yes")
    assert [span.of(source) for span in sentence_spans(source)] == ["Dr. No cost 3.50 dollars.", "Worth it!", "Yes"]


def test_share_changed_counts_words():
    assert share_changed(Input("a b c d"), Input("a x c d e")) == 0.5


def test_percent_never_rounds_to_certainty():
    assert [percent(p) for p in (0, 0.00001, 0.003, 0.12, 0.997, 0.99999, 1)] == [
        "0%", "<0.1%", "0.3%", "12%", "99.7%", ">99.9%", "100%",
    ]  # fmt: skip
