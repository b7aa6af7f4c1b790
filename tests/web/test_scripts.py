"""The page's own reckoning, held to the engine's over whole games."""

import re

import pytest

from fourcures_engine.messages.narration import sentence
from fourcures_engine.messages.wording import display_name
from fourcures_engine.wire.commands import command_to_json
from tests.support.variants import shapes
from tests.support.waiting import wait_until
from tests.web.positions import pair

SHOWN = [
    *("turn", "active", "actions_left", "seats", "cubes", "stations", "supply", "diseases"),
    *("outbreaks", "epidemics_drawn", "infection_rate", "quiet_night", "player_deck_size"),
    *("player_discard", "infection_discard", "infection_layers"),
    *("infection_layer_sizes", "player_piles"),
    *("lasting_events", "mobile_hospital", "special_orders", "terrorist_could_be", "cdc"),
]
GAMES = {
    "heuristic": ("heuristic", []),
    "random": ("random", []),
    "mutation": ("heuristic", ["mutation", "virulent_strain"]),
    "bio_terrorist": ("random", ["bio_terrorist"]),
    "solo_lab": ("heuristic", ["lab", "worldwide_panic"]),
}


@pytest.fixture(params=GAMES)
def finished(visitor, request):
    """A game that bots have played, open in the browser, and all its events."""
    bot, challenges = GAMES[request.param]
    options = {"seats": [{"bot": bot}] * 3, "seed": "scripts"}
    if challenges:
        options |= {"expansions": ["on_the_brink"], "challenges": challenges}
    if "lab" in challenges:
        sets = ["on_the_brink", "in_the_lab"]
        options |= {"expansions": sets, "mode": "solo", "seats": [{"bot": bot}], "epidemics": 4}
    path = "/games/" + visitor.api("POST", "/v1/games", options)["id"]
    wait_until(
        lambda: visitor.api("GET", f"/v1{path}")["status"] != "playing", "the end", pause=0.2
    )
    visitor.page.goto(visitor.url + path)
    visitor.page.wait_for_selector(".slider")
    events = []
    while page := visitor.api("GET", f"/v1{path}/events?after={len(events)}")["events"]:
        events += page
    return events


def test_the_log_and_the_playback_agree_with_the_service(visitor, finished):
    seats = visitor.view()["seats"]
    # Only a swap of roles would make the page's names differ from those at the end.
    if not any(event["type"] == "role_changed" for event in finished):
        players = [display_name(seat["role"]) for seat in seats]
        revealed = visitor.api("GET", f"{visitor.game}/events?reveal=true&limit=200")["events"]
        told = [text for event in revealed if (text := sentence(event, players))]
        lines = visitor.page.locator("#panel-log p").all_text_contents()
        assert len(told) > 20
        assert [line[: len(text)] for line, text in zip(lines, told, strict=False)] == told

    moves = [event["version"] - 1 for event in finished if event["type"] == "move_made"]
    # The end shows the Bio-Terrorist's secrets, which no event tells.
    end = moves[-1] if visitor.view()["terrorist"] else len(finished)
    for version in [*moves[10::20], end]:
        played_back = visitor.page.evaluate(
            """async ([view, events]) => {
                const { advanced } = await import("/static/js/table/advance.js");
                return events.reduce(advanced, view);
            }""",
            [visitor.api("GET", f"{visitor.game}?at={moves[0]}"), finished[moves[0] : version]],
        )
        true = visitor.api("GET", f"{visitor.game}?at={version}")
        assert {name: played_back[name] for name in SHOWN} == {name: true[name] for name in SHOWN}
        if true["lab"]:
            assert played_back["lab"] | {"colors_seen": []} == true["lab"] | {"colors_seen": []}


def test_the_odds_are_a_card_counters(visitor):
    visitor.page.goto(visitor.url)
    visitor.page.wait_for_selector(".new-game")
    view = {
        "step": "before_infection",
        "infection_rate": 4,
        "infections_drawn": 1,
        "infection_layers": [["lima"], ["paris", "essen", "milan", "osaka"], ["tokyo"]],
        "infection_discard": ["cairo", "delhi"],
        "player_piles": [{"size": 1, "epidemics": 0}, {"size": 10, "epidemics": 1}],
    }
    now, reshuffled, epidemic = visitor.page.evaluate(
        """async (view) => {
            const { infectionOdds, epidemicOdds } = await import("/static/js/map/odds.js");
            const reshuffled = { ...view, step: "before_intensify", infection_rate: 2 };
            return [infectionOdds(view), infectionOdds(reshuffled), epidemicOdds(view)];
        }""",
        view,
    )
    assert now == {"lima": 1} | dict.fromkeys(view["infection_layers"][1], 0.5)
    assert reshuffled == {"cairo": 1, "delhi": 1}
    assert epidemic == pytest.approx(0.1)

    def odds(**changes):
        return visitor.page.evaluate(
            'async (view) => (await import("/static/js/map/odds.js")).infectionOdds(view)',
            view | {"step": "actions", "infection_rate": 1} | changes,
        )

    assert odds(infection_layers=[["lima", "mutation_1"]]) == {"lima": 0.5}
    # The Bio-Terrorist holds one of the first two.
    held = odds(
        infection_rate=2,
        infection_layers=[["lima", "paris"], ["tokyo"]],
        infection_layer_sizes=[1, 1],
    )
    assert held == {"lima": 0.5, "paris": 0.5, "tokyo": 1}
    # Paris brings a second card: Lima comes first in 2 of the 6 orders, and after Paris in 1.
    extra = odds(
        infection_layers=[["lima", "paris", "tokyo"]],
        virulent={"strain": "blue", "drawn": ["rate_effect"]},
        diseases={"blue": "active"},
    )
    assert extra == pytest.approx({"lima": 1 / 2, "paris": 1 / 3, "tokyo": 1 / 2})


def test_no_command_is_described_with_an_id(new_visitor):
    visitor = new_visitor(language="ru")
    visitor.sit_at(pair("medic"))
    roles = [{"role": role} for role in ("medic", "scientist", "dispatcher", "researcher", "pilot")]
    commands = [command_to_json(command) for command, _ in shapes()[0]]
    texts = visitor.page.evaluate(
        """async ([view, commands]) => {
            const { described } = await import("/static/js/table/naming.js");
            const { h } = await import("/static/js/lib/dom.js");
            return commands.map((command) => h("p", null, described(view, command)).textContent);
        }""",
        [visitor.view() | {"seats": roles}, [*commands, {"type": "pass", "until": "turn_end"}]],
    )
    assert [text for text in texts if re.search("[a-z]{3}", text)] == []
