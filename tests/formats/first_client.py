"""Follows games beside built-in bots through a client generated from the first contract.

It raises on any event, command or enum value that is new. It prints what was said.
"""

import json
import random
import sys

from client import AuthenticatedClient, Client
from client.api.games import create_game, fork_game, get_record, import_record
from client.api.play import ask_for_hint, send_command, undo_action
from client.api.seats import take_seat
from client.api.watch import get_game, list_events, stream_events
from client.models import EventPage, ForkRequest, Hint, Options, Problem, SeatChoice, SeatRequest


def call(operation, *path, **arguments):
    while (reply := operation.sync_detailed(*path, **arguments)).status_code == 503:
        pass  # The bot that gives hints is being compiled.
    assert not isinstance(reply.parsed, Problem), reply.content
    return reply.parsed


def play(me, game, rng):
    view, hinted = call(get_game, game, client=me), False
    while view.status == "playing":
        if view.you not in view.waiting_for:
            view = call(get_game, game, client=me, after=view.version, wait=30)
        elif not hinted:
            hinted = isinstance(call(ask_for_hint, game, client=me), Hint)
        elif view.can_undo and rng.random() < 0.2:
            view = call(undo_action, game, client=me)
        else:
            body, version = rng.choice(view.legal), view.version
            reply = send_command.sync(game, client=me, body=body, expected_version=version)
            view = call(get_game, game, client=me) if isinstance(reply, Problem) else reply
    return view


def follow(url, seed):
    anybody = Client(url, timeout=None)
    seats = [SeatChoice(bot="heuristic"), SeatChoice(bot="planner-fast"), SeatChoice()]
    options = Options(seats=seats, epidemics=5, seed=seed)
    game = call(create_game, client=anybody, body=options).id
    token = call(take_seat, game, client=anybody, body=SeatRequest()).token
    me = AuthenticatedClient(url, token, timeout=None)
    view = play(me, game, random.Random(seed))

    events = []
    while page := call(list_events, game, client=me, after=len(events)).events:
        events += page
    lines = stream_events.sync_detailed(game, client=me).content.splitlines()
    streamed = [json.loads(line[5:]) for line in lines if line.startswith(b"data:")]
    assert EventPage.from_dict({"events": streamed, "next": 0}).events == events

    record = call(get_record, game, client=anybody)
    assert len(record.moves) == view.moves
    copy = call(import_record, client=anybody, body=record).id
    assert call(get_record, copy, client=anybody).to_dict() == record.to_dict()
    half = ForkRequest(move=view.moves // 2)
    assert call(fork_game, game, client=anybody, body=half).moves == view.moves // 2
    chat = [event for event in events if event.type_ == "chat_said"]
    return {"signal" if "signal" in line else line["kind"] for line in chat}


heard = set()
for attempt in range(10):
    heard |= follow(sys.argv[1], f"first client {attempt}")
    if "signal" in heard:
        break
print(*sorted(heard))
