"""Plays a whole game beside a bot, through a client generated from the contract.

pip install openapi-python-client
openapi-python-client generate --path ../../openapi.yaml --meta none --output-path client
python play.py http://127.0.0.1:8000
"""

import random
import sys

import httpx
from client import AuthenticatedClient, Client
from client.api.games import create_game
from client.api.play import send_command, send_turn
from client.api.seats import take_seat
from client.api.watch import get_game, list_events
from client.models import GameRequest, Problem, SeatChoice, SeatRequest, Status, TurnRequest
from requesting import call, post

url = sys.argv[1]
with Client(url) as anybody:
    options = GameRequest(seats=[SeatChoice(), SeatChoice(bot="heuristic")])
    game = post(create_game, client=anybody, body=options).id
    token = post(take_seat, game, client=anybody, body=SeatRequest(name="Python")).token

with AuthenticatedClient(url, token, timeout=httpx.Timeout(60)) as me:
    view = call(get_game, game, client=me)
    while view.status == Status.PLAYING:
        if view.you in view.waiting_for:
            command, seen = random.choice(view.legal), {"expected_version": view.version}
            if command.type_ == "drive":
                # A list is played whole or not at all, and a dry run only tells what it would do.
                trial = TurnRequest([command], dry_run=True)
                post(send_turn, game, client=me, body=trial, **seen)
                reply = post(send_turn, game, client=me, body=TurnRequest([command]), **seen)
            else:
                reply = post(send_command, game, client=me, body=command, **seen)
            view = call(get_game, game, client=me) if isinstance(reply, Problem) else reply
        else:
            view = call(get_game, game, client=me, after=view.version, wait=30)

    events = []
    while page := call(list_events, game, client=me, after=len(events)).events:
        events += page

print(f"game {game} was {view.status} after {len(events)} events")
