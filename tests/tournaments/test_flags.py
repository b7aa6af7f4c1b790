from fourcures.cli.tournament import tournament
from fourcures.cli.tournament_flags import plan_from_flags
from fourcures_engine.content.base.contents import BASE_EVENT_CARDS


def plan(*arguments):
    flags = tournament.make_context("", ["a", "--games", "1", "--out", "out", *arguments]).params
    own = ("out", "workers", "redis", "queue_redis", "sandbox", "skip_broken")
    return plan_from_flags({name: value for name, value in flags.items() if name not in own})


def test_the_defaults_are_two_seats_and_four_epidemics():
    assert [str(setting) for setting in plan().settings] == ["2 seats, 4 epidemics, open hands"]


def test_numbers_and_hands_are_listed_or_repeated():
    chosen = plan("--players", "2, 4", "--players", "3", "--hands", "Open,private")
    assert (chosen.players, chosen.hands) == ((2, 4, 3), ("open", "private"))


def test_a_list_of_roles_or_cards_is_one_setting():
    chosen = plan("--roles", "Operations Expert,medic", "--roles", "random")
    assert chosen.roles == (("operations_expert", "medic"), ())
    assert plan("--event-cards", "forecast,airlift").event_cards == (("airlift", "forecast"),)
    assert plan("--event-cards", "all,none").event_cards == (BASE_EVENT_CARDS, ())
