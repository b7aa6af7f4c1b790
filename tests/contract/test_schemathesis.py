"""Schemathesis against a live service. Set SCHEMATHESIS_EXAMPLES=100 for a long search."""

import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from tests.support.api import Api
from tests.support.contract import operations

LONG_SEARCH = os.environ.get("SCHEMATHESIS_EXAMPLES")
# Trying every value of every enum in these takes most of a minute; they are still fuzzed.
WIDEST = () if LONG_SEARCH else ("import_record", "create_game")
SEATS = [{"role": "dispatcher"}, {"role": "researcher"}]


def real_game(api, name):
    """A game of its own for an operation, in a state in which it can succeed, and a seat."""
    if name == "take_seat":
        return api.lobby(), None
    if name == "remove_game":
        return api.lobby(), "host"
    game = api.game(seats=SEATS, seed="pandemic")
    seat = game.view()["active"]
    if name == "undo_action":
        game.do(seat, "drive", to="miami")
    # A stream and a long poll end only with their game.
    if name in ("get_game", "stream_events", "get_record", "fork_game", "review_game"):
        game.do(seat, "end_actions")
        game.post(seat, "/abandon").ok()
    # No worker runs, so a hint must not be waited for.
    return game, 1 - seat if name == "ask_for_hint" else seat


def configuration(api):
    # Chained requests would open streams on games that nobody ends.
    yield "phases.stateful.enabled = false"
    yield "checks.negative_data_rejection.expected-statuses = [400, 401, 404, 405, 413, 422]"
    tournament = api.post("/v1/tournaments", {"teams": ["random"], "games": 1}).ok()["id"]
    for _, path, operation in operations():
        lines = ["[[operations]]", f'include-operation-id = "{operation["operationId"]}"']
        if path.startswith("/v1/games/"):
            game, seat = real_game(api, operation["operationId"])
            number = f', "path.n" = {seat}' if "{n}" in path else ""
            wait = ', "query.wait" = 0' if path.endswith("/reviews") else ""
            lines.append(f'parameters = {{ "path.id" = "{game.created["id"]}"{number}{wait} }}')
            if any("token" in choice for choice in operation["security"]):
                lines.append(f'headers = {{ Authorization = "Bearer {game.tokens[seat]}" }}')
        elif path.startswith("/v1/tournaments/"):
            lines.append(f'parameters = {{ "path.id" = "{tournament}" }}')
        if operation["operationId"] in WIDEST:
            lines.append("phases.coverage.enabled = false")
        if len(lines) > 2:
            yield "\n".join(lines)


def test_schemathesis_finds_nothing(start_service, tmp_path):
    service = start_service(workers=0, env={"FOURCURES_LOG_LEVEL": "info"})
    (tmp_path / "schemathesis.toml").write_text("\n\n".join(configuration(Api(service.url))))
    prepared = len(service.log)
    argv = [sys.executable, "-m", "schemathesis.cli", "run", f"{service.url}/openapi.json"]
    argv += ["--checks", "all", "--exclude-checks", "positive_data_acceptance"]
    argv += ["--seed", "1"]
    argv += ["--max-examples", LONG_SEARCH or "8"]
    argv += ["--suppress-health-check", "all", "--request-timeout", "60", "--no-color"]
    env = os.environ | {
        "SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("schemathesis_hooks.py"))
    }
    run = subprocess.run(argv, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr

    # It must have come past the ids and the tokens.
    statuses = defaultdict(set)
    for line in service.log[prepared:].splitlines():
        if '"fourcures.requests"' in line:
            request = json.loads(line)
            statuses[request["operation"]].add(request["status"])
    never_served = {
        name
        for *_, operation in operations()
        if not statuses[name := operation["operationId"]] & {200, 201, 202, 204}
    }
    assert never_served <= {"ask_for_hint", "get_tournament_record", "get_tournament_report"}
