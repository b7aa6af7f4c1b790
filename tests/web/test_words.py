"""Every refusal is a sentence of the reader's language, and names are declined as they must."""

import re
from pathlib import Path

import fourcures_service
from fourcures import Game, Refusal
from fourcures_engine.messages import LANGUAGES, catalog
from fourcures_engine.messages.narration import sentence
from fourcures_engine.messages.reasons import Reason
from tests.engine.refusal_cases import CASES
from tests.web.brink_positions import BRINK, TERRORIST, hunt
from tests.web.front_pages import choose_language, unfold
from tests.web.positions import pair

_EXPLAINED = """async ([language, refusals]) => {
    await (await import("/static/js/lib/words.js")).loadLanguage(language);
    const { explanation } = await import("/static/js/lib/problems.js");
    return refusals.map((refusal) => explanation({ ...refusal, message: "no_sentence" }));
}"""
_STATUSES = {"Unauthorized": 401, "Forbidden": 403, "NotFound": 404, "TooLarge": 413}
_STATUSES |= {"TooMany": 429, "Unavailable": 503}
# These speak of a command's fields, which the page always fills in from `legal`.
_FOR_PROGRAMS = {"field_not_allowed", "field_needed", "wrong_signal_fields", "unknown_value"}


def engines_refusals():
    for options, *steps in CASES.values():
        game = Game(**options, seed="codes")
        try:
            for step in steps:
                game.play(*(step if isinstance(step, tuple) else (0, step)))
        except Refusal as refusal:
            yield {"code": refusal.code, "params": refusal.params}


def services_refusals():
    source = "".join(p.read_text() for p in Path(fourcures_service.__file__).parent.rglob("*.py"))
    for kind, code in re.findall(rf'({"|".join(_STATUSES)})\(\s*"(\w+)"', source):
        yield {"status": _STATUSES[kind], "code": code}


def test_no_refusal_is_english_or_an_id_to_a_reader_of_another_language(visitor):
    visitor.page.goto(f"{visitor.url}/tournaments")
    plain = [{"code": code} for code, text in catalog()["refusals"].items() if "{" not in text]
    refusals = [*engines_refusals(), *services_refusals(), *plain]
    refusals = [r for r in refusals if r["code"] not in {*_FOR_PROGRAMS, "no_such_seat"}]
    assert len(refusals) > 80
    for language in LANGUAGES:
        raw = "[a-z]{3}" if language in ("ja", "ru") else "[a-z]_[a-z]|[{}]"
        texts = visitor.page.evaluate(_EXPLAINED, [language, refusals])
        assert [text for text in texts if re.search(raw, text)] == []


def test_forms_and_the_chat_say_what_is_wrong_in_the_readers_language(new_visitor):
    visitor = new_visitor(language="fr")
    page = visitor.page
    page.goto(f"{visitor.url}/tournaments")
    page.wait_for_selector("[name=teams]")
    unfold(page)
    for team, said in [
        ("planner", "planner y figure deux fois"),
        ("@nobody", "Aucun participant ne s’appelle @nobody"),
        ("heuristic(x=1)", "n’accepte pas ces paramètres"),
    ]:
        page.fill("[name=more_teams]", team)
        visitor.press("start")
        visitor.sees(said, ".refusal")

    choose_language(page, "fr")
    visitor.sit_at(pair("medic"))
    visitor.press("tab-chat")
    page.fill(".say input", "a" * 2001)
    page.keyboard.press("Enter")
    visitor.sees("C’est trop long : 2\u202f001 caractères", "#notices")
    signal = {"type": "say", "kind": "meet", "teammate": 1, "city": "cairo"}
    visitor.api("POST", f"{visitor.game}/commands", signal, visitor.token())
    for region in (".message", ".standing"):
        visitor.sees("rendez-vous au Caire.", region)

    headers = {"Authorization": f"Bearer {visitor.host_token()}"}
    assert page.request.delete(visitor.url + visitor.game, headers=headers).ok
    visitor.sees("Cette partie a été supprimée", ".failure")


def test_french_contracts_its_names_and_says_who_gets_a_card():
    def sabotaged(city):
        return sentence({"type": "station_sabotaged", "city": city}, [], "fr")

    assert "recherche du Caire" in sabotaged("cairo")
    assert "recherche d’Osaka" in sabotaged("osaka")
    assert "recherche de Lima" in sabotaged("lima")
    giving = Reason("planner.give", {"card": "cairo", "role": "medic"})
    assert giving.phrase("fr") == "donner la carte Le Caire à Médecin"


def test_a_captive_is_not_told_to_drive(visitor):
    tokens = visitor.sit_at(hunt([], "paris", terrorist={"captured_by": 0}), (2,), **TERRORIST)
    for seat, kind in [(0, "end_actions"), (2, "draw_card"), (2, "draw_card")]:
        visitor.api("POST", f"{visitor.game}/commands", {"type": kind}, tokens[seat])
    visitor.sees("You can only wait now.", ".prompt")
    assert "drive" not in visitor.page.inner_text(".prompt")


def test_a_request_for_a_new_assignment_names_the_seat_and_its_new_role(visitor):
    partner = {"role": "dispatcher"}
    tokens = visitor.sit_at(pair("medic", ["new_assignment"], partner=partner), (1,), **BRINK)
    asked = {"type": "new_assignment", "seat": 1, "role": "scientist"}
    visitor.api("POST", f"{visitor.game}/commands", asked, tokens[0])
    visitor.sees("New Assignment Dispatcher · becomes the Scientist", ".proposal")


def test_a_reopened_record_names_whoever_played_at_the_time(visitor):
    signal = {"type": "say", "kind": "collecting", "color": "red"}
    moves = [
        {"command": {"type": "drive", "to": "milan"}, "by": "human", "name": "Bo"},
        {"command": signal, "by": "heuristic"},
        {"command": {"type": "drive", "to": "essen"}},
    ]
    options = {"position": pair("medic"), "seats": [{"name": "Cy"}, {}], "seed": "7"}
    record = {"format": 2, "options": options, "moves": [{"seat": 0} | move for move in moves]}
    game = visitor.api("POST", "/v1/records", record | {"status": "abandoned"})
    visitor.page.goto(f"{visitor.url}/games/{game['id']}")
    told = "Bo goes first.*Bo drives from Paris.*Medic: I am collecting red.*Cy drives from Milan"
    visitor.sees(re.compile(told), "#panel-log")
