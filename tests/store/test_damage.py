import pytest

from explainer import ExplainerError
from explainer.core.turns import Turn
from explainer.store import cache
from explainer.store.cache import Key
from explainer.store.files import write_whole
from explainer.store.history import History


def test_a_damaged_cache_is_rebuilt(own_home):
    folder = own_home / "cache" / cache.USUAL
    folder.mkdir(parents=True)
    (folder / "cache.db").write_bytes(b"not a database" * 100)
    cache.keep(Key("key", 1, ()), b"value")
    assert cache.recall(Key("key", 1, ()), bytes) == b"value"


@pytest.mark.parametrize("damage", [lambda raw: bytes(100) + raw[100:], lambda raw: raw[: len(raw) * 3 // 4]])
def test_a_damaged_store_is_set_aside_and_what_is_readable_is_kept(own_home, damage):
    for number in range(120):
        History().save(f"c{number}", "w", {}, [Turn(question=f"question {number} " * 60, status="ok")])
    path = own_home / "history.sqlite3"
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(ExplainerError, match="was damaged, and is set aside"):
        History().summaries()
    assert [aside.read_bytes() for aside in own_home.glob("*.damaged-*")] == [damaged]
    assert len(History().summaries()) > 60 and History().load("c3").turns[0].question.startswith("question 3 ")


def test_work_is_kept_when_its_file_cannot_be_replaced(tmp_path):
    (tmp_path / "report.html").mkdir()
    with pytest.raises(ExplainerError, match="so the result is in"):
        write_whole(tmp_path / "report.html", b"finished")
    assert [path.read_bytes() for path in tmp_path.glob("report-*.html")] == [b"finished"]
