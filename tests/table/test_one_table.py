"""However a game is played, a seed gives the same record."""

import json
from random import Random

import pytest
from click.testing import CliRunner

import fourcures
from fourcures import Bot, Encoding, Game, commands
from fourcures.cli import main
from fourcures_engine.wire.commands import command_from_json
from fourcures_service.app import close_app, create_app
from fourcures_workers.seats import look_at
from tests.support.stores import create, open_service, service
from tests.support.waiting import wait_until

__all__ = ["open_service", "service"]

VARIANTS = {
    "base": {},
    "private": {"epidemics": 5},
    "silent": {"epidemics": 5, "talk": "none"},
    "mutation": {"expansions": ["on_the_brink"], "challenges": ["mutation"]},
    "lab": {"expansions": ["on_the_brink", "in_the_lab"], "challenges": ["lab"]},
}
each_variant = pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
TEAM = ["heuristic"] * 3


class Walker(Bot):
    """Gives whole turns: as many drives as it has actions."""

    shows_hand = True

    def choose(self, view, rng):
        return view.legal[0]

    def choose_turn(self, view, rng):
        if view.phase != "actions":
            return [view.legal[0]]
        way = [view.seats[view.you].city]
        for _ in range(view.actions_left):
            way.append(rng.choice(sorted(fourcures.BOARD.cities[way[-1]].links)))
        return [commands.Drive(city) for city in way[1:]]


def played(record):
    return [(move["seat"], move["command"]) for move in record["moves"]], record["status"]


def flags(options):
    for name, value in options.items():
        yield from (f"--{name}", "+".join(value) if isinstance(value, list) else str(value))


def by_workers(service, bots, **options):
    game, _ = create(service, seats=[{"bot": "heuristic"}] * 3, **options)
    wait_until(lambda: look_at(service, bots, game) or service.tables.load(game).is_over, "the end")
    return service.game_creation.record(game)


@each_variant
def test_the_terminal_a_tournament_and_workers_play_as_play_does(options, service, tmp_path):
    run = CliRunner(catch_exceptions=False).invoke
    tournament = ["tournament", "heuristic", "--players", "3", "--games", "2", "--workers", "1"]
    assert run(main, [*tournament, *flags(options), "--out", str(tmp_path)]).exit_code == 0
    for line in (tmp_path / "games.jsonl").read_text().splitlines():
        refereed = json.loads(line)["record"]
        seed, file = refereed["options"]["seed"], tmp_path / "record.json"
        expected = fourcures.play(TEAM, seed=seed, **options).record()
        assert played(refereed) == played(expected)
        run(main, ["play", *TEAM, "--seed", seed, *flags(options), "--record", str(file)])
        assert json.loads(file.read_text()) == expected
        bots = {"heuristic": fourcures.load_bot("heuristic")}
        assert by_workers(service, bots, seed=seed, **options) == expected


@each_variant
def test_an_agent_and_a_client_who_move_as_a_bot_did_get_its_game(options, settings):
    options = options | {"seed": "same", "talk": "none", "consent": "auto"}
    moves, _ = expected = played(fourcures.play(TEAM, **options).record())

    env = fourcures.env(bots=[None, *TEAM[1:]], **options)
    env.reset()
    for command in (command for seat, command in moves if seat == 0):
        for action in Encoding().actions(env.game.view(0), command_from_json(command)):
            env.step(action)
    assert played(env.game.record()) == expected

    app = create_app(settings)
    client = app.test_client()
    path = f"/v1/games/{client.post('/v1/games', json=options | {'seats': [{}] * 3}).json['id']}"
    tokens = [client.post(f"{path}/seats", json={}).json["token"] for _ in TEAM]
    for seat, command in moves:
        headers = {"Authorization": f"Bearer {tokens[seat]}"}
        client.post(f"{path}/commands", json=command, headers=headers)
    assert played(client.get(f"{path}/record").json) == expected
    close_app(app)


def test_a_whole_turn_is_asked_for_once_here_and_on_a_worker(service):
    asked = []

    class Counted(Walker):
        def choose_turn(self, view, rng):
            asked.append(view.phase)
            return super().choose_turn(view, rng)

    game = fourcures.play([Counted()] * 3, seed="turns", event_cards=[])
    assert asked.count("actions") == game.view().turn
    hosted = by_workers(service, {"heuristic": Walker()}, seed="turns", event_cards=[])
    assert played(hosted) == played(game.record())


def test_a_turn_with_an_illegal_command_is_not_played_at_all(caplog):
    class Astray(Walker):
        def choose_turn(self, view, rng):
            turn = super().choose_turn(view, rng)
            return [turn[0], commands.Capture()] if view.phase == "actions" else turn

    game = fourcures.play([Astray()] * 2, seed="astray", event_cards=[])
    assert "drive" not in {command["type"] for _, command in played(game.record())[0]}
    assert "answered with an illegal capture" in caplog.text


def test_the_terminal_undoes_exactly_what_the_service_does(service, tmp_path):
    rng, outcomes = Random(0), set()
    for seed in map(str, range(30)):
        options = {"seed": seed, "hands": "private", "consent": "ask"}
        (seat,) = (game := Game(**options)).waiting_for
        command = rng.choice(
            [each for each in game.legal(seat) if "flight" in each.type or rng.random() < 0.5]
            or game.legal(seat)
        )
        hosted, tokens = create(service, **options)
        can_undo = service.play.command(hosted, tokens[seat], command)["can_undo"]
        typed = f"{json.dumps(command._json)}\nundo\nquit\n"
        record = tmp_path / "record.json"
        CliRunner().invoke(
            main,
            [
                "play",
                "human",
                "human",
                *flags({"seed": seed, "hands": "private", "record": record}),
            ],
            typed,
        )
        assert (not json.loads(record.read_text())["moves"]) == can_undo, (seed, command)
        outcomes.add(can_undo)
    assert outcomes == {True, False}
