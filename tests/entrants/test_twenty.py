"""A class of twenty on loopback, some of them broken, who look at everything that they may."""

from hashlib import sha256

import pytest

import fourcures
from tests.support.entrants import Remote, first_legal, when_over
from tests.support.waiting import wait_until

GAMES = 2
BROKEN = {
    "illegal": lambda view: [{"type": "cure", "color": "red", "cards": []}],
    "garbled": lambda view: ["north"],
    "silent": lambda view: [],
    "removed": first_legal,
}


class Overheard:
    """An `Api` that keeps every reply."""

    def __init__(self, api):
        self.api, self.heard = api, []

    def send(self, *args, **options):
        reply = self.api.send(*args, **options)
        self.heard.append(reply.text)
        return reply

    def get(self, path, **options):
        return self.send("GET", path, **options)

    def post(self, path, *json, **options):
        return self.send("POST", path, *json, **options)


def ask_for_secrets(api, path, student, decision):
    game = f"/v1/games/{decision['view']['id']}"
    for route in ("", "/record", "/events"):
        api.get(game + route).refused(404, "no_such_game")
    api.post(f"{game}/hints", token=student.token).refused(404, "no_such_game")
    api.post(f"{game}/forks").refused(404, "no_such_game")
    api.get(f"{path}/games/1/record").refused(409, "not_over")
    assert api.get(path).ok()["options"]["seed"] == ""
    assert decision["view"]["options"]["hints"] is False
    for route in (f"{path}/games", f"{path}/report", "/v1/games", "/v1/tournaments"):
        api.get(route)


@pytest.mark.parametrize(
    ("size", "pairs"), [(7, 21), pytest.param(20, 190, marks=pytest.mark.long)]
)
def test_nobody_gets_a_seed_a_record_or_a_hint_and_only_the_final_decides(live, size, pairs):
    sound = size - len(BROKEN)
    options = {"open": True, "teams": ["heuristic"], "games": GAMES, "move_seconds": 600}
    competition = live.post("/v1/tournaments", options | {"event_cards": []}).ok(201)
    api, path = Overheard(live), f"/v1/tournaments/{competition['id']}"
    ways = [first_legal] * sound + list(BROKEN.values())
    students = [Remote(api, invitation=competition["invitation"]) for _ in ways]
    for student in students:
        student.enter(competition).ok(201)
        ask_for_secrets(api, path, student, student.decisions()[0])

    def play(who):
        for student, way in who:
            while student.round(way):
                pass

    def board():
        return api.get(path).ok()

    # The last holds its decisions all the while, and delays nobody.
    *playing, (stalled, _) = zip(students, ways, strict=True)
    play(playing[-5:])
    for _ in range(2):
        students[sound - 1].enter(competition).ok(201)
        play(playing[sound - 1 : sound])
        wait_until(lambda: board()["entries"][-1]["status"] == "finished", "the entry", pause=0.5)
    history = [e for e in board()["entries"] if e["team"] == students[sound - 1].bot]
    assert [entry["attempt"] for entry in history] == [1, 2, 3]
    assert (board()["stage"], board()["standings"]["best"]) == ("open", None)

    live.send("DELETE", f"/v1/entrants/{stalled.name}")
    wait_until(lambda: stalled.bot not in board()["teams"], "its withdrawal")
    assert api.post(f"{path}/close").ok()["stage"] == "final"
    play(playing[1:])
    ask_for_secrets(api, path, students[0], students[0].decisions()[0])
    heard = "".join(api.heard)
    play(playing[:1])
    over = wait_until(lambda: when_over(live, competition), "the end", pause=0.5)

    finals = [entry for entry in over["entries"] if entry["final"]]
    assert [entry["forfeits"] for entry in finals] == [0] * (1 + sound) + [GAMES] * 3
    assert (over["stage"], over["standings"]["games"]) == ("over", size * GAMES)
    assert len(over["standings"]["unpaired_comparisons"]) == pairs
    seeds = []
    for entry in over["entries"]:
        for game in range(entry["first_game"], entry["first_game"] + entry["games"]):
            record = live.get(f"{path}/games/{game}/record").ok()
            assert record["options"]["seats"][0]["bot"] == entry["team"]
            fourcures.Game.from_record(record)
            seeds.append(record["options"]["seed"])
    assert len(set(seeds)) == len(seeds) > size * GAMES
    secret = over["options"]["seed"]
    of_entries = [sha256(f"{secret}|entry|{n}".encode()).hexdigest() for n in range(1, 60)]
    first_final = sha256(f"{of_entries[finals[1]['entry'] - 1]}|0|2|4|0".encode()).hexdigest()
    assert first_final in seeds
    assert not [seed for seed in (secret, *of_entries, *seeds) if seed in heard]
