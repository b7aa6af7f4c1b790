"""Plays a Lab game through openapi-generator's `python` client, and reads all that it gives."""

import json
import random
import sys

import openapi_client as api

client = api.ApiClient(api.Configuration(host=sys.argv[1]))
games, seats, watch = api.GamesApi(client), api.SeatsApi(client), api.WatchApi(client)
service, rng = api.ServiceApi(client), random.Random(0)
assert service.get_board().cities and service.get_catalogue().roles and service.list_bots().bots

game = games.create_game(game_request=api.GameRequest.from_json(sys.argv[2])).id
token = seats.take_seat(game, seat_request=api.SeatRequest(name="Python")).token
client.configuration.access_token = token
view = watch.get_game(game)
assert view.lab.lines[0].spots and view.lab.lines[1] is None and view.infection_layers[0][0]
while view.status == api.Status.PLAYING:
    if view.you in view.waiting_for:
        view = api.PlayApi(client).send_command(game, rng.choice(view.legal))
    else:
        view = watch.get_game(game, after=view.version, wait=30)

events = []
while page := watch.list_events(game, after=len(events), text="en").events:
    events += page
record = games.get_record(game)
assert api.InfectionDeckEntry.REST_OF_DECK in record.options.position.infection_deck
assert json.loads(games.import_record(record).to_json())["status"] == view.status
print(f"game {game} was {view.status.value} after {len(events)} events")
