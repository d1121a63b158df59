import threading

from explainer.core import background


def test_outside_a_turn_nothing_is_put_off():
    assert not background.deferred("unasked", list)


def test_work_that_was_put_off_is_done_once_and_only_after_the_answer():
    done, begun = [], threading.Event()
    with background.answering():
        for _ in range(2):
            assert background.deferred("record", lambda: (begun.set(), done.append(1)))
        assert not begun.wait(0.8)
    background.wait()
    assert done == [1]
