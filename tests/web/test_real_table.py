"""One phone at a real table: naming cards, what to do on the board, and setting a board up."""

from functools import partial

from playwright.sync_api import expect

from fourcures_engine.core.board import CITIES
from tests.web.clipping import clipped_on_any_screen
from tests.web.positions import pair
from tests.web.visitor import PHONE


def name(visitor, card, suit=None):
    """Names a card by its button, after its suit's, and waits until the page has taken it in."""
    version = visitor.page.get_attribute(".table", "data-version")
    if suit:
        visitor.press(f"suit-{suit}")
    visitor.press(card, ".card-grid")
    visitor.page.wait_for_selector(f".table[aria-busy=false]:not([data-version='{version}'])")


def lists(visitor, *chores):
    expect(visitor.page.locator(".chores li")).to_have_text([*chores])


def offers(visitor, *cards):
    expect(visitor.page.locator(".card-grid button")).to_have_text([*cards])


def open_form(visitor, **fields):
    visitor.page.goto(visitor.url)
    visitor.page.click("[data-key=real]")
    visitor.page.click("[data-key='real.roles'] summary")
    for field, value in fields.items():
        visitor.page.select_option(f"[name={field.replace('_', '-')}]", value)


def point(visitor, tool, choice, *cities):
    visitor.press(tool, "[data-key=tool]")
    if choice:
        visitor.press(choice, "[data-key=chosen]")
    for city in cities:
        visitor.click_city(city)


def test_a_deal_takes_two_taps_a_card_and_its_replay_starts_after_it(new_visitor):
    visitor = new_visitor(screen=PHONE)
    page = visitor.page
    open_form(visitor, seat_2="nobody", role_0="medic", role_1="scientist")
    expect(page.locator("[name=bio_terrorist]")).to_have_count(0)
    visitor.press("start")
    lists(visitor, "Hand out the roles, in seat order: Medic, Scientist.")
    name(visitor, "lima", "yellow")
    lists(visitor, "Lima starts with 3 cubes.")
    visitor.press("suit-yellow")
    expect(page.locator(".card-grid button").last).to_have_text("Lima")
    visitor.press("lima", ".card-grid")
    visitor.sees("The card Lima has just been named", ".notice")
    visitor.caught_up()
    visitor.click_city("miami")
    lists(visitor, "Miami starts with 3 cubes.")
    cards = ["paris", "essen", "milan", "madrid", "london", "chicago", "atlanta"]
    for card in [*cards, *cards]:
        name(visitor, card, "blue")
    name(visitor, "airlift", "event")
    visitor.sees("Your turn, Medic", ".prompt")

    visitor.play({"type": "end_actions"})
    visitor.api("POST", f"{visitor.game}/abandon", token=visitor.host_token())
    page.fill("[type=range]", "0")
    visitor.sees("Turn 1, move 17", ".slider")
    with page.expect_navigation():
        visitor.press("fork")
    visitor.sees("Your turn, Medic", ".prompt")
    assert visitor.view()["options"]["draws"] == "manual"


def test_each_card_lists_what_to_do_and_any_is_undone_even_after_the_end(new_visitor):
    visitor = new_visitor(screen=PHONE)
    page = visitor.page
    board = {"cubes": {"santiago": {"yellow": 3}, "osaka": {"red": 3}}, "outbreaks": 6}
    decks = {"player_deck": None, "epidemics_left": 4, "infection_discard": ["santiago", "osaka"]}
    visitor.sit_at(pair("medic", ["cairo"], **board, **decks), seats=(0, 1), draws="manual")
    visitor.press("end_actions")
    expect(page.locator(".final-mark:visible")).to_have_count(0)
    visitor.press("confirm")
    offers(visitor, "Epidemic")
    name(visitor, "epidemic")
    page.fill("[name=letters]", "cai")
    page.keyboard.press("Enter")
    visitor.sees("The card Cairo is with Medic", ".notice")
    visitor.caught_up()
    page.fill("[name=letters]", "x")
    page.keyboard.press("Backspace")
    page.keyboard.type("sao p")
    offers(visitor, "São Paulo")
    page.keyboard.press("Enter")
    visitor.sees("bottom city", ".prompt")
    name(visitor, "tokyo", "red")
    lists(
        visitor,
        "Medic draws São Paulo.",
        "Epidemic in Tokyo! Move the infection rate marker one space on.",
        "Put 3 red cubes on Tokyo.",
        "Shuffle the infection discard pile, and put it on top of the deck.",
    )
    offers(visitor, "Osaka", "Santiago", "Tokyo")
    name(visitor, "santiago")
    outbreak = "Outbreak in Santiago! Move the outbreak marker to 7.", "Put 1 yellow cube on Lima."
    lists(visitor, *outbreak)
    expect(page.locator(".stop")).to_have_text(["1", "2"])

    name(visitor, "osaka")
    visitor.sees("Defeat", ".dock")
    with page.expect_navigation():
        visitor.press("undo")
    offers(visitor, "Osaka", "Tokyo")
    name(visitor, "paris", "blue")
    visitor.sees("Paris was not expected there", ".chores")
    visitor.sees("Your turn, Researcher", ".prompt")
    visitor.press("undo")
    visitor.sees("Put 1 blue cube on Paris.", ".chores.undone")
    visitor.press("undo")
    offers(visitor, "Osaka", "Santiago", "Tokyo")
    assert visitor.view()["outbreaks"] == 6

    for language, letters, found in [("ru", "сант", "Сантьяго"), ("ja", "さんて", "サンティアゴ")]:
        visitor.choose_language(language)
        page.fill("[name=letters]", letters)
        offers(visitor, found)
        visitor.press("suit-blue")
        assert clipped_on_any_screen(page) == {}, language


def test_a_bots_steps_wait_for_done_and_the_host_names_its_cards(visitor):
    page = visitor.page
    position = pair("medic", cubes={"paris": {"blue": 3}, "milan": {"blue": 3}})
    visitor.sit_at(position, seats=(), draws="manual", bots=["heuristic"] * 2)
    visitor.sees("Make the moves of Medic", ".prompt")
    events = visitor.api("GET", f"{visitor.game}/events")["events"]
    visitor.sees(next(e["text"] for e in events if e["type"] == "reason_given"), ".prompt .reason")
    visitor.sees("Medic treats Paris, removing 3 blue cubes.", ".chores")
    expect(page.locator(".leg")).not_to_have_count(0)
    visitor.click_city("lima")
    expect(page.locator(".suits")).to_have_count(0)
    visitor.press("done")
    page.reload()
    visitor.sees("Draw player card 1 of 2", ".prompt")
    expect(page.locator(".chores")).to_have_count(0)
    name(visitor, "lima", "yellow")
    assert [card["card"] for card in visitor.view()["reveal"]["named"]] == ["lima"]


def test_a_card_that_needs_real_ones_is_listed_before_they_are_named(visitor):
    visitor.sit_at(pair("medic", ["forecast"]), draws="manual")
    visitor.play({"type": "forecast"})
    lists(visitor, "Medic · Forecast")
    visitor.sees("Look at infection card 1 of 6", ".prompt")


def test_a_board_is_set_up_by_pointing(visitor):
    page = visitor.page
    open_form(visitor, seat_2="nobody", role_1="medic")
    visitor.press("edit")

    place = partial(point, visitor)
    place("cubes", None, "lima", "lima", *["cairo"] * 4)
    place("cubes", "red", "lima")
    place("stations", None, "atlanta", "tokyo")
    place("pawns", "hand-1", "delhi")
    place("hands", "hand-0", "paris", "essen")
    visitor.press("airlift", ".card-grid")
    place("discards", "player_discard", "essen")
    place("discards", "infection_discard", "paris")
    place("layers", "layer-0", "lima", "osaka")
    place("tracks", None)
    counters = {"active": 1, "actions_left": 2, "epidemics_drawn": 3, "outbreaks": 5}
    for field, count in counters.items():
        page.select_option(f"[name={field}]", str(count))
    for color in ("red", "blue", "yellow", "black"):
        visitor.press(color, "[data-key=cures]")
    visitor.press("start", ".editor")
    visitor.sees("the game is already won.", ".editor .refusal")
    assert clipped_on_any_screen(page) == {}
    for color in ("blue", "yellow", "black"):
        visitor.press(color, "[data-key=cures]")
    page.check("[name=puzzle]")
    visitor.press("start", ".editor")
    visitor.sees("Your turn, Medic", ".prompt")

    view = visitor.view()
    assert {field: view[field] for field in counters} == counters
    assert (view["cubes"], view["stations"]) == ({"lima": {"yellow": 2, "red": 1}}, ["tokyo"])
    seats = [(seat["city"], seat["hand"]) for seat in view["seats"]]
    assert seats == [("atlanta", ["airlift", "paris"]), ("delhi", [])]
    assert (view["player_discard"], view["infection_discard"]) == (["essen"], ["paris"])
    assert (view["infection_layers"][0], view["infection_rate"]) == (["lima", "osaka"], 3)
    assert (view["diseases"]["red"], view["options"]["draws"]) == ("cured", "seeded")


def test_what_the_expansions_add_is_set_up_too_and_leaves_with_them(visitor):
    page, place = visitor.page, partial(point, visitor)
    open_form(visitor, seat_2="nobody")
    page.click("[data-key=contents] summary")
    for challenge in ("virulent_strain", "mutation", "lab"):
        page.check(f"[name={challenge}]")
    page.select_option("[name=role-0]", "contingency_planner")
    visitor.press("edit")

    def tap(within, *keys):
        for key in keys:
            visitor.press(key, f"[data-key={within}]")

    place("hands", "stored")
    tap("cards-stored", "forecast", "airlift")
    place("discards", "removed", "tokyo")
    place("discards", "player_discard")
    for city in CITIES[:16]:  # Real clicks would take seconds.
        page.dispatch_event(f"[data-city={city}] .spot", "click")
    tap("cards-player_discard", "mutation_spreads")
    place("layers", "layer-0", "lima")
    tap("cards-layer-0", "mutation_1")
    place("layers", "layer-1", "osaka", "paris")
    place("tracks", None)
    page.select_option("[name=epidemics_drawn]", "2")
    page.select_option("[name=strain]", "red")
    tap("virulent", "rate_effect", "slippery_slope", "unacceptable_loss")
    tap("in_force", "commercial_travel_ban", "special_orders")
    page.select_option("[name=commercial_travel_ban]", "1")
    place("lab", "dishes")
    tap("growth", "black", "black", "purple")
    place("lab", "sequence_discard")
    tap("cards-sequence_discard", "small_red", "small_blue")
    place("lab", "sequence-1")
    tap("cards-sequence-1", "small_blue")
    page.select_option("[name=sequence-1-color]", "blue")
    page.select_option("[name=characterized_by-sequence-1]", "essen")
    visitor.press("red", ".cube-counter")
    visitor.press("start", ".editor")
    visitor.sees("cubes do not all fit", ".editor .refusal")
    assert clipped_on_any_screen(page) == {}
    for key in ("clear", "blue"):
        visitor.press(key, ".cube-counter")
    page.go_back()
    page.uncheck("[name=mutation]")
    visitor.press("edit")
    visitor.press("start", ".editor")
    visitor.sees("Your turn", ".prompt")

    view = visitor.view()
    assert view["seats"][0]["stored"] == "airlift"
    strain = view["virulent"]
    assert (strain["strain"], strain["cubes_removed"]) == ("red", 4)
    assert strain["drawn"] == ["slippery_slope", "unacceptable_loss"]
    assert view["lasting_events"] == [{"card": "commercial_travel_ban", "seat": 1, "stored": False}]
    assert (view["special_orders"], view["player_discard"][-1]) == (1, "special_orders")
    top, second, rest = view["infection_layers"]
    assert (top, second, len(rest), "tokyo" in rest) == (["lima"], ["osaka", "paris"], 44, False)
    lab = view["lab"]
    closed, line = lab["lines"]
    assert (lab["dishes"]["growth"], lab["discard"], closed) == ({"black": 2}, ["small_red"], None)
    assert (line["characterized_by"], [s["cube"] for s in line["spots"]].count("blue")) == (
        "essen",
        1,
    )
    # Of four piles of 12, 13 cards are gone, so the second began with its epidemic.
    piles = [(pile["size"], pile["epidemics"]) for pile in view["player_piles"]]
    assert piles == [(11, 0), (12, 1), (12, 1)]


def test_samples_are_set_up_where_a_role_takes_them(visitor):
    page = visitor.page
    open_form(visitor)
    page.click("[data-key=contents] summary")
    page.check("[name=on_the_brink]")
    page.select_option("[name=role-1]", "field_operative")
    visitor.press("edit")
    point(visitor, "tracks", None)
    expect(page.locator(".editor :is([data-key=lab], [data-key=virulent])")).to_have_count(0)
    for key in ("blue", "clear", "red", "red"):
        visitor.press(key, "[data-key=samples]")
    visitor.press("start", ".editor")
    visitor.sees("Your turn", ".prompt")
    assert visitor.view()["seats"][1]["samples"] == {"red": 2}
    lists(visitor)
