"""Starts a competition, enters it with a bot that runs here, and plays its final.

Generate the client as `play.py` says. Then: python compete.py http://127.0.0.1:8000
"""

import random
import secrets
import sys

import httpx
from client import AuthenticatedClient, Client
from client.api.competitions import close_competition, enter_competition
from client.api.entrants import exchange_decisions, register_entrant
from client.api.tournaments import get_tournament, start_tournament
from client.models import Answer, DecisionsRequest, EntrantRequest, EntryRequest, TournamentOptions
from requesting import call, post

url = sys.argv[1]
with Client(url) as anybody:
    options = TournamentOptions(games=4, teams=["random"], open_=True, move_seconds=60)
    competition = post(start_tournament, client=anybody, body=options)
    wish = EntrantRequest(f"python-{secrets.token_hex(3)}", invitation=competition.invitation)
    token = post(register_entrant, client=anybody, body=wish).token
    entry = EntryRequest(invitation=competition.invitation, entrant_token=token)
    post(enter_competition, competition.id, client=anybody, body=entry)
    post(close_competition, competition.id, client=anybody)

with AuthenticatedClient(url, token, timeout=httpx.Timeout(60)) as me:
    answers = []
    while answers or competition.status == "running":
        reply = post(exchange_decisions, client=me, body=DecisionsRequest(answers=answers, wait=1))
        answers = [
            Answer(decision.id, [random.Random(decision.rng_seed).choice(decision.view.legal)])
            for decision in reply.decisions
        ]
        if not answers:
            competition = call(get_tournament, competition.id, client=me)

print(competition.standings.verdict)
print(f"tournament {competition.id}")
