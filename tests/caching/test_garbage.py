"""A preview frees what its builds leave, but not while the next is being waited for."""

import threading
import weakref

from srdgen import garbage


class Cycle:
    def __init__(self):
        self.itself = self


def test_it_is_freed_once_builds_stop(monkeypatch):
    monkeypatch.setattr(garbage, "_IDLE_SECONDS", 0.3)
    collector, is_freed = garbage.IdleCollector(), threading.Event()
    with collector.building():
        weakref.finalize(Cycle(), is_freed.set)
    with collector.building():
        assert not is_freed.wait(0.6)
    assert is_freed.wait(30)


def test_it_does_not_pile_up_if_they_never_stop(monkeypatch):
    monkeypatch.setattr(garbage, "_IDLE_SECONDS", 3600)
    collector, left = garbage.IdleCollector(), weakref.WeakSet()
    for _ in range(garbage._MOST_BUILDS_UNCOLLECTED + 1):
        with collector.building():
            left.add(Cycle())
    assert len(left) == 1
