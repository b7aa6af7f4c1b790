"""The page takes the rules' lists and numbers from the service, whatever they are."""

from playwright.sync_api import expect

from fourcures_engine.wire.catalogue import catalogue_to_json


def serve(visitor, catalogue):
    visitor.page.route("**/v1/catalogue", lambda route: route.fulfill(json=catalogue))


def test_the_form_and_the_table_follow_the_catalogue(visitor):
    catalogue = catalogue_to_json()
    catalogue["seats"][0]["max"] = 5
    catalogue["epidemics"][0]["min"] = 5
    catalogue["limits"]["stations"] = 9
    catalogue["tracks"] = {"infection_rates": [2, 5], "losing_outbreak": 11}
    catalogue["roles"][0]["expansion"] = "made_up"
    serve(visitor, catalogue)
    page = visitor.page
    page.goto(visitor.url)
    expect(page.locator("select[name^=seat-]")).to_have_count(5)
    expect(page.locator(".new-game [name=epidemics] option")).to_have_count(2)
    expect(page.locator("select[name=role] option")).to_have_count(1 + 6)

    game = visitor.api("POST", "/v1/games", {"seats": [{}, {}]})["id"]
    for _ in range(2):
        visitor.api("POST", f"/v1/games/{game}/seats", {})
    page.goto(f"{visitor.url}/games/{game}")
    expect(page.locator(".of-stations dd")).to_have_text("1/9")
    expect(page.locator(".of-outbreaks dd")).to_have_text("0/11")
    expect(page.locator(".rates span")).to_have_text(["2", "5"])


def test_every_role_has_a_pawn_of_its_own_color(visitor):
    catalogue = catalogue_to_json()
    roles = catalogue["roles"]
    roles += [roles[0] | {"id": f"made_up_{n}", "expansion": "made_up"} for n in range(20)]
    serve(visitor, catalogue)
    visitor.page.goto(visitor.url)
    visitor.page.wait_for_selector(".new-game")
    fills = visitor.page.evaluate(
        """async (roles) => {
            const { pawn } = await import("/static/js/lib/pawns.js");
            const fill = (id) => getComputedStyle(document.body.appendChild(pawn(id))).fill;
            return Object.fromEntries(roles.map(({ id }) => [id, fill(id)]));
        }""",
        roles,
    )
    assert len(set(fills.values())) == len(roles)
    assert (fills["medic"], fills["scientist"]) == ("rgb(245, 130, 32)", "rgb(255, 255, 255)")
