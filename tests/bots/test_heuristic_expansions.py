"""The heuristic with On the Brink and In the Lab."""

from collections import Counter
from random import Random

import pytest

from fourcures import Game, play
from fourcures import commands as cmd
from fourcures_bots.bot import without_says
from fourcures_bots.heuristic.lab.recipes import Step, recipe
from fourcures_engine.messages import LANGUAGES
from tests.bots.test_heuristic import BLUE, BOT, move

BRINK = {"expansions": ["on_the_brink"]}
LAB = {"expansions": ["on_the_brink", "in_the_lab"]}
RIVALS = BRINK | {"challenges": ["bio_terrorist"], "seats": [{}, {}, {"role": "bio_terrorist"}]}
MOST_DEALS = 25


def names(view, command):
    """The command's type, and that with each of its fields."""
    given = [f"{command.type}.{name}" for name, value in vars(command).items() if value is not None]
    return [command.type, *given, f"{view.phase}:{command.type}"]


def missing_from_play(wanted, **options):
    """What the heuristic does not do in any of a few seeded games."""
    counts = Counter()
    for deal in range(MOST_DEALS):
        game = Game(seed=f"uses {deal}", **options)
        while game.waiting_for:
            view = game.view(game.waiting_for[0])
            advice = BOT.explain(without_says(view), Random(0))
            assert advice.why.text(LANGUAGES[deal % len(LANGUAGES)])
            counts.update(names(view, advice.command))
            game.play(view.you, advice.command)
        if counts.keys() >= set(wanted):
            break
    return set(wanted) - counts.keys()


@pytest.mark.parametrize(
    ("roles", "wanted"),
    [
        (("archivist", "epidemiologist"), "retrieve_card acquire_card"),
        (("field_operative", "generalist"), "take_sample cure.samples return_sample"),
        (("field_director", "local_liaison"), "treat.city move_teammate send_card"),
        (("pilot", "virologist"), "fly fly.passenger remove_cube"),
    ],
)
def test_it_uses_every_power(roles, wanted):
    seats = [{"role": role} for role in roles]
    assert not missing_from_play(wanted.split(), seats=seats, event_cards=[], **LAB)


def test_it_plays_every_event_card():
    cards = Game(**LAB, seats=2).view().options.event_cards
    assert len(cards) == 5 + 8 + 3
    assert not missing_from_play(cards, seats=3, event_count=len(cards), **LAB)


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        (RIVALS, "capture hide infect_locally infect_remotely draw_card escape"),
        (
            LAB | {"challenges": ["lab"], "seats": 2},
            "treat.dish characterize process test_cure sequence place_sequence.line cure "
            "lab_bonus:process",
        ),
        (LAB | {"mode": "solo"}, "cdc:drive cdc:cure cdc:draw_card exchange reassign"),
    ],
    ids=["bio_terrorist", "lab", "solo"],
)
def test_it_uses_what_a_challenge_or_mode_brings(options, wanted):
    assert not missing_from_play(wanted.split(), **options)


def table(me, challenges=(), **position):
    seats = [{"role": "generalist"} | me, {"role": "dispatcher", "city": "sydney"}]
    position = {"seats": seats, **position}
    return Game(seed="1", challenges=list(challenges), position=position, **LAB)


def test_the_troubleshooter_flies_with_a_card_that_she_needs():
    hand = ["tokyo", "osaka", "manila", "taipei"]
    game = table({"role": "troubleshooter", "hand": hand}, cubes={"manila": {"red": 1}})
    assert move(game) == cmd.DirectFlight("manila")


def test_the_containment_specialist_walks_through_cities_rather_than_treat():
    cubes = {city: {"blue": 2} for city in ("washington", "new_york", "london", "paris")}
    game = table({"role": "containment_specialist"}, cubes=cubes)
    for city in cubes:
        assert move(game) == cmd.Drive(city)
        game.play(0, move(game))


def test_the_virologist_pays_with_pairs():
    hand = [*BLUE[:4], "lima", "lagos"]
    assert move(table({"role": "virologist", "hand": hand})) == cmd.Cure("blue", hand)


def test_it_cures_purple_with_spare_cards():
    hand = [*BLUE[:4], "lima"]
    game = table(
        {"hand": hand}, ["mutation"], cubes={"lima": {"purple": 1}}, diseases={"blue": "cured"}
    )
    assert move(game) == cmd.Cure("purple", hand)


def strained(card, me, **position):
    virulent = {"strain": "blue", "drawn": [card]}
    return table(me, ["virulent_strain"], virulent=virulent, epidemics_drawn=1, **position)


def test_it_treats_in_order_to_leave_under_government_interference():
    me = {"city": "chicago", "hand": BLUE}
    game = strained("government_interference", me, cubes={"chicago": {"blue": 2}}, actions_left=3)
    assert move(game) == cmd.Treat("blue")
    game.play(0, move(game))
    assert move(game).type != "treat"


def test_it_pays_the_price_of_a_complex_structure():
    hand = [*BLUE, "paris"]
    assert move(strained("complex_molecular_structure", {"hand": hand})) == cmd.Cure("blue", hand)


@pytest.mark.parametrize(
    "card", ["chronic_effect", "rate_effect", "slippery_slope", "highly_contagious"]
)
def test_it_treats_a_dangerous_strain_first(card):
    cubes = {"atlanta": {"black": 2, "red": 2}}
    for strain in cubes["atlanta"]:
        virulent = {"strain": strain, "drawn": [card]}
        game = table(
            {},
            ["virulent_strain"],
            virulent=virulent,
            epidemics_drawn=1,
            cubes=cubes,
            actions_left=1,
        )
        assert move(game) == cmd.Treat(strain)


def test_as_the_bio_terrorist_it_beats_random_and_says_nothing():
    def wins(rival):
        games = [play([BOT, BOT, rival], seed=f"rival {n}", **RIVALS) for n in range(8)]
        assert not any(
            move["seat"] == 2 and move["command"]["type"] in ("say", "show_hand")
            for game in games
            for move in game.record()["moves"]
        )
        return sum(game.view().winners == (2,) for game in games)

    assert wins(BOT) >= wins("random") + 2
    assert BOT.explain(Game(**RIVALS).view(2), Random(0)).aloud is None


def test_as_the_bio_terrorist_it_sabotages_a_station():
    rival = {"role": "bio_terrorist", "city": "cairo", "hand": ["delhi"]}
    position = {"seats": [{"role": "medic"}, {"role": "scientist"}, rival], "stations": ["cairo"]}
    game = Game(seed="1", challenges=["bio_terrorist"], position=position, event_cards=[], **BRINK)
    game.play(0, cmd.EndActions())
    while game.view().turn == 1:
        game.play(game.waiting_for[0], move(game))
    assert game.view().stations == ()


def test_a_recipe_grows_two_samples_into_four_unless_the_supply_is_short():
    dishes = {name: {} for name in ("sample_b", "centrifuge", "separator", "growth")}
    dishes["sample_a"] = {"red": 2, "blue": 1}
    spin = Step("sample_a", "centrifuge", "red")
    grown = recipe(dishes, {"red": 4}, {"red": 1.5}, {"red": 6, "blue": 6})
    assert grown.ready == (spin, Step("centrifuge", "growth"), Step("growth", "sequence"))
    plain = recipe(dishes, {"red": 4}, {"red": 1.5}, {"red": 1, "blue": 6})
    assert (plain.ready, plain.samples) == ((), (("red", "sample_a"),) * 2)
