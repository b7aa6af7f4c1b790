"""No slip of the finger costs a move, and what cannot be undone says so first."""

from playwright.sync_api import expect

from tests.web.positions import pair

SMALL_PHONE = {"width": 390, "height": 720}

# The page's animations stand still, so the second click is in time however slow the machine is.
_FREEZE = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...args) { animate.apply(this, args).pause(); };
    window.thaw = () => {
        Element.prototype.animate = animate;
        document.getAnimations().filter(({id}) => id === "hold").forEach((hold) => hold.finish());
    };
}"""


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_control_that_has_only_just_come_takes_no_click(new_visitor):
    visitor = new_visitor(screen=SMALL_PHONE, guarded=True)
    page = visitor.page
    visitor.sit_at(pair("medic", ["airlift", "forecast"], city="atlanta"), seats=(0, 1))
    version = visitor.view()["version"]

    page.evaluate(_FREEZE)
    visitor.click_city("miami")
    page.mouse.click(*middle(page, ".way[data-key=drive]"))
    page.keyboard.press("Enter")
    page.evaluate("thaw()")
    visitor.press("close")

    # "Continue" follows Confirm, and then a second "Continue" follows the first.
    visitor.press("end_actions")
    for key, question in (("confirm", "Two player cards"), ("pass", "Cities are about")):
        page.click(f"[data-key={key}]", trial=True)
        page.evaluate(_FREEZE)
        page.mouse.click(*middle(page, f"[data-key={key}]"))
        visitor.sees(question, ".prompt")
        visitor.caught_up()
        page.mouse.click(*middle(page, "[data-key=pass]"))
        page.evaluate("thaw()")
    visitor.caught_up()
    assert visitor.moves_since(version) == [{"type": "end_actions"}, {"type": "pass"}]


def test_a_slow_double_tap_on_a_way_does_not_reach_the_card_beneath(new_visitor):
    visitor = new_visitor(screen=SMALL_PHONE, guarded=True)
    page, moves = visitor.page, []
    page.add_init_script("localStorage.setItem('fourcures.v1.tips', 'false')")
    visitor.sit_at(pair("medic", ["lima", "cairo", "osaka", "tokyo"], city="atlanta"))
    visitor.click_city("montreal")
    expect(page.locator(".way")).to_be_focused()
    page.route("**/turns?expected*", lambda route: moves.append(route))
    card = middle(page, ".hand [data-key=cairo]")
    page.click(".way", trial=True)
    page.mouse.click(*card)
    page.wait_for_timeout(900)  # The service is slower than any double click.
    page.evaluate(_FREEZE)
    moves[0].continue_()
    visitor.sees("2 actions left", ".prompt")
    page.mouse.click(*card)
    expect(page.locator(".city-card")).to_be_hidden()
    page.evaluate("thaw()")
    page.mouse.click(*card)
    visitor.sees("Cairo", ".city-card h2")


def test_a_fork_is_made_once_and_seats_me_where_the_people_sat(visitor):
    page = visitor.page
    moves = [{"seat": 1, "command": {"type": "drive", "to": "kinshasa"}}]
    seats = [{}, {"bot": "heuristic"}]
    options = {"position": pair("medic", active=1), "seats": seats, "seed": "7", "hands": "private"}
    record = {"format": 1, "options": options, "moves": moves, "status": "abandoned"}
    page.goto(f"{visitor.url}/games/{visitor.api('POST', '/v1/records', record)['id']}")
    page.wait_for_selector(".slider")
    forks = []
    page.route("**/forks", lambda route: forks.append(route))
    for _ in range(2):
        visitor.press("fork")
    visitor.press("tab-piles")
    assert len(forks) == 1
    with page.expect_navigation():
        forks[0].continue_()
    visitor.sees("Your turn, Medic", ".prompt")
    assert [seat["bot"] for seat in visitor.view()["seats"]] == [None, "heuristic"]


def test_the_dispatcher_undoes_what_a_bot_agreed_to_and_sees_whose_pawn_is_chosen(visitor):
    page = visitor.page
    visitor.sit_at(pair("dispatcher"))
    visitor.press("seats")
    visitor.press("bot-1")
    page.focus("[name=stand-in]")
    page.keyboard.press("ArrowDown")
    page.select_option("[name=stand-in]", "heuristic")
    assert visitor.view()["seats"][1]["bot"] is None
    visitor.press("sure")
    visitor.sees("The bot heuristic now plays", "#panel-log")
    page.keyboard.press("Escape")
    assert "nothing to undo" in visitor.ask_why("undo")

    visitor.click_city("kinshasa")
    visitor.press("pawn-1")
    visitor.press("close", ".city-card")
    visitor.click_city("kinshasa")
    expect(page.locator("[data-key=pawn-0]")).to_have_attribute("aria-pressed", "true")
    visitor.press("pawn-1")
    visitor.press("drive")
    visitor.sees("3 actions left", ".prompt")
    visitor.sees("You are moving Researcher", ".prompt")
    visitor.press("undo")
    visitor.sees("4 actions left", ".prompt")
    assert visitor.view()["seats"][1]["city"] == "lagos"


def test_what_is_final_says_so_and_a_grey_undo_says_why(visitor):
    page = visitor.page
    partner = {"city": "milan", "hand": ["lima", "osaka"]}
    visitor.sit_at(pair("medic", ["tokyo", "forecast"], partner=partner), hands="private")
    visitor.sees("is shown its city cards", ".team")
    visitor.press("forecast", ".hand")
    visitor.sees("Cannot be undone", ".prompt")
    expect(page.locator("[data-key=confirm]")).to_be_focused()
    visitor.press("cancel")

    visitor.click_city("milan")
    visitor.sees("Shows a private card: cannot be undone", ".way")
    page.keyboard.press("Enter")
    visitor.sees("3 actions left", ".prompt")
    expect(page.locator("[data-city=milan]")).to_be_focused()
    assert "could show a secret" in visitor.ask_why("undo")
    visitor.press("take_card")
    visitor.sees("is shown its city cards", ".prompt")
    expect(page.locator("[data-key=answer-lima] .final-mark")).to_be_visible()

    visitor.sit_at(pair("researcher", ["tokyo"], partner={"role": "medic"}), hands="private")
    visitor.sees("is shown its city cards", ".dock")
