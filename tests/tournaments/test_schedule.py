from collections import Counter
from hashlib import sha256

import pytest

from fourcures import Malformed
from fourcures_engine.game import dealt
from fourcures_tournaments.schedule.growth import larger_plan
from fourcures_tournaments.schedule.options import plan_from_json, plan_to_json, stored_plan
from fourcures_tournaments.schedule.teams import bots_of


def plan(**options):
    return plan_from_json({"teams": ["a", "b"], "games": 6, "seed": "s"} | options)


def fixtures(of):
    return [of.fixture(index) for index in range(of.total)]


def test_every_team_plays_every_deal_in_every_setting_once():
    wide = plan(
        players=[2, 3, 4],
        epidemics=[4, 6],
        roles=[[], ["medic", "scientist"]],
        event_cards=[[], ["airlift"]],
        hands=["open", "private"],
    )
    games = fixtures(wide)
    assert len({(game.team, game.setting, game.deal) for game in games}) == len(games)
    assert len(games) == 2 * 6 * (3 * 2 * 2 * 2 * 2)
    for game in games:
        text = f"s|{game.setting.players}|{game.setting.epidemics}|{game.deal}"
        assert game.seed == sha256(text.encode()).hexdigest()


def test_settings_that_share_their_seeds_are_next_to_each_other():
    wide = plan(players=[2, 3], epidemics=[4, 5], hands=["open", "private"])
    seeds = [game.seed for game in fixtures(wide)]
    size = wide.variants * len(wide.teams)
    assert size == 4
    assert seeds == [seed for seed in dict.fromkeys(seeds) for _ in range(size)]


def test_a_setting_reaches_the_game():
    chosen = plan(players=3, epidemics=5, roles=["medic"], event_cards=["airlift"], hands="open")
    view = dealt(chosen.fixture(0).game_options()).view()
    assert (len(view.seats), view.seats[0].role) == (3, "medic")
    assert (view.options.epidemics, view.options.event_cards) == (5, ("airlift",))
    assert view.options.hands == "open"


def test_hands_follow_the_rules_unless_chosen():
    assert [s.hands for s in plan(epidemics=[4, 5, 6]).settings] == ["open", "private", "private"]


def test_a_mixed_team_rotates_through_the_seats():
    games = fixtures(plan(teams=["a+b+c"], players=4))
    assert [game.bots for game in games[:2]] == [("a", "b", "c", "a"), ("b", "c", "a", "b")]
    assert set(Counter(pair for game in games for pair in enumerate(game.bots)).values()) == {2}


def test_cross_play_adds_only_what_is_missing():
    teams = plan(teams=["b+a", "c"], cross_play=True).teams
    assert teams == ("b+a", "c", "b", "a", "b+c", "a+c")


@pytest.mark.parametrize(
    ("team", "bots"),
    [
        ("planner-fast+random", ("planner-fast", "random")),
        ("mine.py:Mine + heuristic", ("mine.py:Mine", "heuristic")),
        ("random+exec:node bot.js+random", ("random", "exec:node bot.js", "random")),
        ("c++/bot.py:Mine+random", ("c++/bot.py:Mine", "random")),
        ("random+/a+b/bot.py:Mine", ("random", "/a+b/bot.py:Mine")),
        ("exec:bot --depth 1+2", ("exec:bot --depth 1+2",)),
        ("exec:bot 'a+b'+random", ("exec:bot 'a+b'", "random")),
        ("random+", ("random+",)),
        (
            "a(x=1e+3, y='b+c)')+m.py:M(z=(1+2j))+@ada",
            ("a(x=1e+3, y='b+c)')", "m.py:M(z=(1+2j))", "@ada"),
        ),
        ("exec:bot a+f(x=1)+@b", ("exec:bot a+f(x=1)+@b",)),
        ("exec:bot+planner(x=1)", ("exec:bot", "planner(x=1)")),
    ],
)
def test_a_plus_divides_a_team_only_between_bots(team, bots):
    assert bots_of(team) == bots


def test_sweeps_make_each_combination_and_labels_name_teams():
    swept = plan(teams=["L=a(x=1|2, k=0)+b(y='p'|'q')", "a(x=1|-2)"])
    assert swept.teams[1:5] == ("L(x=1, y='q')", "L(x=2, y='p')", "L(x=2, y='q')", "a(x=1)")
    assert (swept.members[1], swept.members[5]) == (("a(x=1, k=0)", "b(y='q')"), ("a(x=-2)",))
    crossed = plan(teams=["new=n/bot.py:B", "x=exec:run (a|b)"], cross_play=True)
    assert crossed.teams == ("new", "x", "new+x")
    assert crossed.members[2] == ("n/bot.py:B", "exec:run (a|b)")
    for each in (swept, crossed):
        assert plan_from_json(plan_to_json(each)) == stored_plan(plan_to_json(each)) == each


def test_a_file_that_exists_wins_over_a_label_and_so_does_a_stored_plan(folder):
    assert plan(teams=["v=2.py:B"]).members == (("2.py:B",),)
    assert stored_plan({"teams": ["v=2.py:B"], "games": 1, "seed": "s"}).members == (("v=2.py:B",),)
    (folder / "v=2.py").touch()
    assert plan(teams=["v=2.py:B"]).members == (("v=2.py:B",),)


def test_talk_is_free_unless_it_is_named():
    def talk(**options):
        return [game.game_options().variant.talk for game in fixtures(plan(games=1, **options))][
            ::2
        ]

    assert talk(epidemics=[4, 5]) == ["free", "free"]
    assert talk(hands=["open", "private"]) == ["free", "free"]
    assert talk(hands=["open", "private"], talk="open_hands") == ["free", "none"]
    assert talk(hands="private", talk=["free", "none"]) == ["free", "none"]


@pytest.mark.parametrize(
    ("stored", "talk"),
    [
        ({"hands": ["open", "private"]}, ["free", "none"]),
        ({"hands": None, "epidemics": [4, 5]}, ["free", "free"]),
        ({"hands": ["private"], "talk": ["free"]}, ["free"]),
        ({"hands": ["private"], "talk": None}, ["free"]),
    ],
)
def test_a_stored_plan_keeps_the_talk_that_it_was_played_with_as_it_grows(stored, talk):
    kept = stored_plan({"teams": ["random"], "games": 1, "seed": "s"} | stored)
    for each in (kept, stored_plan(plan_to_json(larger_plan(kept, 2, [])))):
        assert [setting.talk for setting in each.settings] == talk


def test_options_survive_being_stored():
    original = plan(roles=[[], ["medic"]], event_cards=[], sprt=True, move_seconds=0.5)
    assert plan_from_json(plan_to_json(original)) == original


def test_the_default_seed_is_128_random_bits():
    first, second = (plan(seed=None).seed for _ in range(2))
    assert first != second
    assert len(bytes.fromhex(first)) == 16


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"teams": ["a", "a"]}, "'a' is there twice"),
        ({"games": 0}, "games: expected a whole number from 1"),
        ({"players": [2, 5]}, "players"),
        ({"players": [2, 2]}, "2 is there twice"),
        ({"players": []}, "expected 1 to"),
        ({"roles": ["medik"]}, "did you mean medic"),
        ({"roles": ["medic", "medic"]}, "medic is there twice"),
        ({"roles": [["medic", "scientist"], ["medic", "scientist", "researcher"]]}, "the setting"),
        ({"epidemic": 5}, "did you mean epidemics"),
        ({"teams": ["a"], "sprt": True}, "exactly two teams, not 1"),
        ({"teams": list("abcdefghijk"), "cross_play": True}, "66 teams"),
        ({"teams": ["+".join(f"a{n}" for n in range(600))], "cross_play": True}, "64 plus signs"),
        ({"teams": [f"a({', '.join(f'p{n}=1|2' for n in range(99))})"]}, "over a billion teams"),
        ({"teams": ["a=x", "a=y"]}, "'a' is there twice"),
        ({"position": {"seats": [{"role": "medic"}] * 2}}, "position 1"),
        ({"terrorist": "a"}, "it is for the challenge"),
        ({"move_seconds": float("nan")}, "expected seconds"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(Malformed, match=cause):
        plan(**options)
