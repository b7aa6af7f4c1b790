import threading

import pytest

from fourcures_bots.errors import BotLoadError
from fourcures_workers import bot_cache
from tests.support.waiting import wait_until


@pytest.fixture
def ready():
    event = threading.Event()
    yield event
    event.set()


@pytest.fixture
def loads(monkeypatch, ready):
    names = []

    def load(name):
        names.append(name)
        if name == "broken":
            raise BotLoadError("no")
        if name == "slow":
            ready.wait()
        return f"bot {name}"

    monkeypatch.setattr(bot_cache, "load_named", load)
    monkeypatch.setattr(bot_cache, "_needs_compiling", lambda _: False)
    return names


def get(cache, name):
    return wait_until(lambda: cache.get(name), name)


def test_the_least_recently_used_bot_makes_room(loads):
    cache = bot_cache.BotCache(2)
    assert [get(cache, name) for name in "abacab"] == [f"bot {name}" for name in "abacab"]
    assert loads == list("abcb")


def test_a_bot_that_is_loading_delays_no_other_and_is_not_evicted(loads, ready):
    cache = bot_cache.BotCache(1)
    assert cache.get("slow") is None
    assert [get(cache, name) for name in "abc"] == ["bot a", "bot b", "bot c"]
    ready.set()
    assert get(cache, "slow") == "bot slow"
    assert loads.count("slow") == 1


def test_a_bot_that_cannot_be_loaded_is_tried_once(loads):
    cache = bot_cache.BotCache()
    for _ in range(2):
        with pytest.raises(BotLoadError, match="broken cannot be loaded in this worker"):
            get(cache, "broken")
    assert loads == ["broken"]
