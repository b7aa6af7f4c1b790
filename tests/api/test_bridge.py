"""The example that relays games to a chat room."""

from pathlib import Path

import pytest

from examples import bridge
from fourcures import Client, commands
from tests.api.positions import PLAIN


def test_it_tells_each_sentence_once_across_a_crash_and_follows_a_rematch(service_url, tmp_path):
    posts = []

    def post(game_id, message):
        if message == "Ada: boom" and crashes and crashes.pop():
            raise KeyboardInterrupt
        posts.append((game_id, message))

    crashes, file = [True], tmp_path / "bridge.json"
    with Client(service_url) as client:
        host, gone = client.create(**PLAIN), client.create()
        ada, _ = client.join(host.link, "Ada"), client.join(host.link, "Bob")
        first = bridge.Bridge(client, file, post)
        first.follow(host.link)
        first.follow(gone.id)
        gone.remove()
        ada.play(commands.Drive("miami"))
        ada.chat("boom")
        with pytest.raises(KeyboardInterrupt):
            first.relay()
        ada.abandon()
        again = ada.rematch()

        second = bridge.Bridge(client, file, post)
        second.relay()
        second.relay()
        for game in (host, again):
            told = [message for game_id, message in posts if game_id == game.id]
            events = [event for event in game.events(text="en") if "parts" in event]
            sentences = ["".join(part["text"] for part in event["parts"]) for event in events]
            assert [message for message in told if isinstance(message, str)] == sentences
            assert client.game(game.id).picture() in told
    assert (host.id, "Ada drives from Atlanta to Miami.") in posts
    assert set(second.games) == {host.id, again.id}
    assert len(Path(bridge.__file__).read_text().splitlines()) < 100
