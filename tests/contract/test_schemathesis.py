"""Schemathesis against a live service. Set SCHEMATHESIS_EXAMPLES=100 for a long search."""

import copy
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.api import Api
from tests.support.contract import contract, operations
from tests.support.entrants import Remote
from tests.support.services import Service

LONG_SEARCH = os.environ.get("SCHEMATHESIS_EXAMPLES")
# The coverage phase tries every value of every enum, which takes minutes.
PHASES = "examples,coverage,fuzzing" if LONG_SEARCH else "examples,fuzzing"
SEATS = [{"role": "dispatcher"}, {"role": "researcher"}]
REFUSALS = "checks.negative_data_rejection.expected-statuses = [400, 401, 404, 405, 413, 422]"
# All others are on. The hooks have a check in this one's place.
CHECKS = [REFUSALS, "checks.positive_data_acceptance.enabled = false"]
# A malformed command spoils only its own answer, so the request as a whole succeeds.
AS_FOR_ANSWERS = [REFUSALS.replace("[", "[200, ")]

_ID, _SAME_ID = {"path.id": "$response.body#/id"}, {"path.id": "$request.path.id"}
_HOST = {"header.Authorization": "Bearer {$response.body#/host_token}"}
_TOKEN = {"header.Authorization": "Bearer {$response.body#/token}"}
# Streams and hints are left out: with no worker, and nobody to end the game, they would wait.
LINKS = [
    ("create_game", _ID, ["take_seat", "get_game", "list_events", "get_record", "fork_game"]),
    ("create_game", _ID | _HOST, ["assign_seat", "abandon_game", "remove_game"]),
    ("take_seat", _SAME_ID | _TOKEN, ["send_command", "send_turn", "undo_action", "send_chat"]),
    ("start_tournament", _ID, ["get_tournament", "list_tournament_games", "cancel_tournament"]),
    ("start_tournament", _ID, ["enter_competition", "close_competition"]),
    ("register_entrant", _TOKEN, ["exchange_decisions"]),
    ("register_entrant", {"path.name": "$response.body#/name"}, ["remove_entrant"]),
]
TARGETS = {target for *_, targets in LINKS for target in targets}
FIRST_BODIES = {
    "create_game": [{}, {"seats": [{}, {"bot": "random"}]}],
    "take_seat": [{}],
    "start_tournament": [{"teams": ["random"], "games": 1}, {"open": True, "games": 1}],
}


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
    if name in (
        "get_game",
        "stream_events",
        "get_record",
        "fork_game",
        "review_game",
        "join_rematch",
    ):
        game.do(seat, "end_actions")
        game.post(seat, "/abandon").ok()
    # No worker runs, so a hint must not be waited for.
    return game, 1 - seat if name == "ask_for_hint" else seat


def configuration(api, competition):
    tournament = api.post("/v1/tournaments", {"teams": ["random"], "games": 1}).ok()["id"]
    for _, path, operation in operations():
        name = operation["operationId"]
        lines = ["[[operations]]", f'include-operation-id = "{name}"']
        if path.startswith("/v1/games/"):
            game, seat = real_game(api, name)
            number = f', "path.n" = {seat}' if "{n}" in path else ""
            wait = ', "query.wait" = 0' if path.endswith("/reviews") else ""
            lines.append(f'parameters = {{ "path.id" = "{game.created["id"]}"{number}{wait} }}')
            if any("token" in choice for choice in operation["security"]):
                lines.append(f'headers = {{ Authorization = "Bearer {game.tokens[seat]}" }}')
        elif path.startswith("/v1/tournaments/"):
            own = {"enter_competition": competition["id"]}.get(name, tournament)
            own = new_competition(api)["id"] if name == "close_competition" else own
            lines.append(f'parameters = {{ "path.id" = "{own}" }}')
        elif name == "remove_entrant":
            lines.append(f'parameters = {{ "path.name" = "{Remote(api).name}" }}')
        elif name == "exchange_decisions":
            ada = Remote(api, public=True)
            api.lobby(seats=[{"bot": ada.bot}] * 2)
            lines += [f'headers = {{ Authorization = "Bearer {ada.token}" }}', *AS_FOR_ANSWERS]
        if name == "remove_game":  # It would try again without the token, and find no game.
            lines.append("checks.ignored_auth.enabled = false")
        if len(lines) > 2:
            yield "\n".join(lines)


def new_competition(api):
    return api.post("/v1/tournaments", {"open": True, "games": 1}).ok()


def with_links():
    """The contract, with the ways in which a reply's ids and tokens go into later requests."""
    linked = copy.deepcopy(contract())
    by_name = {
        operation["operationId"]: operation
        for item in linked["paths"].values()
        for method, operation in item.items()
        if method != "parameters"
    }
    for source, parameters, targets in LINKS:
        links = by_name[source]["responses"]["201"].setdefault("links", {})
        links |= {target: {"operationId": target, "parameters": parameters} for target in targets}
    # A chain's first steps must succeed, and made-up options and keys are mostly refused.
    for source, bodies in FIRST_BODIES.items():
        by_name[source]["parameters"] = []
        by_name[source]["requestBody"]["content"] = {
            "application/json": {"schema": {"enum": bodies}}
        }
    return linked


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    env = {"FOURCURES_LOG_LEVEL": "info", "FOURCURES_MAX_WAIT_SECONDS": "1"}
    env["FOURCURES_MAX_RUNNING_TOURNAMENTS"] = "1000"
    with Service(tmp_path_factory.mktemp("service"), workers=0, env=env) as service:
        yield service


def served_by_schemathesis(service, folder, settings, *arguments, **env):
    """The operations that it got a success from, past their ids and tokens."""
    (folder / "schemathesis.toml").write_text("\n\n".join([*CHECKS, *settings]))
    prepared = len(service.log)
    argv = [sys.executable, "-m", "schemathesis.cli", "run", *arguments, "--seed", "1"]
    argv += ["--suppress-health-check", "all", "--request-timeout", "60", "--no-color"]
    env["SCHEMATHESIS_HOOKS"] = str(Path(__file__).with_name("schemathesis_hooks.py"))
    run = subprocess.run(argv, cwd=folder, env=os.environ | env, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    lines = service.log[prepared:].splitlines()
    requests = [json.loads(line) for line in lines if '"fourcures.requests"' in line]
    return {request["operation"] for request in requests if 200 <= request["status"] < 300}


def test_schemathesis_finds_nothing(service, tmp_path):
    api = Api(service.url)
    competition = new_competition(api)
    entry = {"invitation": competition["invitation"], "entrant_token": Remote(api).token}
    served = served_by_schemathesis(
        *(service, tmp_path, list(configuration(api, competition)), f"{service.url}/openapi.json"),
        *("--phases", PHASES, "--max-examples", LONG_SEARCH or "8"),
        REAL_ENTRY=json.dumps(entry),
    )
    never_served = {operation["operationId"] for *_, operation in operations()} - served
    # These need a worker.
    assert never_served <= {
        "ask_for_hint",
        "grow_tournament",
        "get_tournament_game",
        "list_tournament_game_events",
        "review_tournament_game",
        "get_tournament_record",
        "get_tournament_report",
    }


def test_chained_requests_find_nothing(service, tmp_path):
    (tmp_path / "linked.json").write_text(json.dumps(with_links()))
    settings = [
        "phases.stateful.max-steps = 6",
        "phases.stateful.inference.algorithms = []",
    ]
    # It would take a token that came by a link for one that it made up. The other test checks them.
    settings += ["checks.ignored_auth.enabled = false"]
    settings += ["[[operations]]", 'include-operation-id = "exchange_decisions"', *AS_FOR_ANSWERS]
    chained = "|".join(sorted(TARGETS.union(source for source, *_ in LINKS)))
    served = served_by_schemathesis(
        *(service, tmp_path, settings, "linked.json", "--url", service.url),
        *("--phases", "stateful", "--max-examples", LONG_SEARCH or "30", "--mode", "positive"),
        *("--include-operation-id-regex", f"^({chained})$"),
    )
    # Which chains it picks changes with the contract, so no single one is asked for.
    assert len(served & TARGETS) >= len(TARGETS) // 3, served
