"""Sharing chunks among threads."""

import threading

import pytest

from moodring.engine.threads import map_chunks


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("count", [0, 1, 2, 3, 200])
def test_each_chunk_is_worked_on_once_and_results_keep_their_order(count, threads):
    seen = []
    results = map_chunks(lambda chunk: seen.append(chunk) or -chunk, iter(range(count)), threads)
    assert results == [-chunk for chunk in range(count)]
    assert sorted(seen) == list(range(count))


def test_the_caller_is_one_of_the_threads_and_draws_every_chunk():
    drawers, together = set(), threading.Barrier(3, timeout=30)

    def chunks():
        for chunk in range(5):
            drawers.add(threading.current_thread())
            yield chunk

    def work(chunk):
        if chunk in (0, 1, 4):
            together.wait()
        return threading.current_thread()

    workers = set(map_chunks(work, chunks(), 3))
    assert drawers == {threading.current_thread()}
    assert len(workers) == 3
    assert drawers < workers


@pytest.mark.parametrize("failing", range(6))
def test_an_error_in_any_chunk_reaches_the_caller(failing):
    with pytest.raises(ZeroDivisionError):
        map_chunks(lambda chunk: 1 / (chunk - failing), iter(range(6)), 2)
