"""Plays a whole game beside a bot, through a client generated from the contract.

pip install openapi-python-client
openapi-python-client generate --path ../../openapi.yaml --meta none --output-path client
python play.py http://127.0.0.1:8000
"""

import random
import sys
import time
import uuid

import httpx
from client import AuthenticatedClient, Client
from client.api.games import create_game
from client.api.play import send_command
from client.api.seats import take_seat
from client.api.watch import get_game, list_events
from client.models import Options, Problem, SeatChoice, SeatRequest, Status


def call(operation, *path, **arguments):
    """Sends a request until it is answered. With an idempotency key, that is always safe."""
    for _ in range(60):
        try:
            reply = operation.sync_detailed(*path, **arguments)
            if reply.status_code not in (429, 503):
                break
        except httpx.TransportError:
            pass
        time.sleep(0.5)
    else:
        sys.exit("the service is away")
    if isinstance(reply.parsed, Problem) and reply.parsed.code != "stale_version":
        sys.exit(reply.parsed.detail)
    return reply.parsed


def post(operation, *path, **arguments):
    return call(operation, *path, idempotency_key=str(uuid.uuid4()), **arguments)


url = sys.argv[1]
with Client(url) as anybody:
    options = Options(seats=[SeatChoice(), SeatChoice(bot="heuristic")])
    game = post(create_game, client=anybody, body=options).id
    token = post(take_seat, game, client=anybody, body=SeatRequest(name="Python")).token

with AuthenticatedClient(url, token, timeout=httpx.Timeout(60)) as me:
    view = call(get_game, game, client=me)
    while view.status == Status.PLAYING:
        if view.you in view.waiting_for:
            command = random.choice(view.legal)
            reply = post(send_command, game, client=me, body=command, expected_version=view.version)
            view = call(get_game, game, client=me) if isinstance(reply, Problem) else reply
        else:
            view = call(get_game, game, client=me, after=view.version, wait=30)

    events = []
    while page := call(list_events, game, client=me, after=len(events)).events:
        events += page

print(f"game {game} was {view.status} after {len(events)} events")
