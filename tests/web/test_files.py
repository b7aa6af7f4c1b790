"""The catalogs, and the files as they are served. These need no browser."""

import json
import re
from pathlib import Path

import pytest
import requests

from fourcures_engine.core.board import BOARD
from fourcures_engine.core.commands import COMMAND_TYPES
from fourcures_engine.core.picture.marks import FOLDER
from fourcures_engine.messages import catalog
from fourcures_engine.wire.catalogue import catalogue_to_json
from fourcures_service import web

CATALOGUE = catalogue_to_json()
STATIC = Path(web.__file__).with_name("static")
SCRIPTS = "\n".join(path.read_text("utf-8") for path in sorted(STATIC.rglob("*.js")))


def forms(language):
    """Each template's parameters, by its section and its key less any plural ending."""
    return [
        ((section, re.sub(r"\.(one|few)$", "", key)), key, set(re.findall(r"\{(\w+)}", text)))
        for section, templates in catalog(language).items()
        for key, text in templates.items()
        if section != "contractions"
    ]


@pytest.mark.parametrize("language", ["fr", "ja", "nl", "ru"])
def test_a_translation_has_every_template_with_the_same_parameters(language):
    english = {name: parameters for name, key, parameters in forms("en") if key == name[1]}
    assert {name for name, key, _ in forms(language) if key == name[1]} == set(english)
    for name, key, parameters in forms(language):
        if key == name[1]:
            assert parameters == english[name], name
        else:
            assert english[name] - {"count"} <= parameters <= english[name], key


def test_everything_in_the_game_has_a_name_and_roles_and_events_are_explained():
    english = catalog()
    assert english["cities"] == {city.id: city.name for city in BOARD.cities.values()}
    assert set(COMMAND_TYPES) <= {*english["commands"], *english["cards"]}
    assert {entry["id"] for entry in CATALOGUE["roles"] + CATALOGUE["event_cards"]} <= set(
        english["help"]
    )


def test_every_phrase_that_the_scripts_name_exists():
    named = set(re.findall(r'\b(?:t\(|phrase\([\w.]+, )"([\w.]+)"', SCRIPTS))
    assert len(named) > 80
    assert named <= set(catalog()["table"])


def test_the_scripts_and_styles_name_no_role():
    styles = "\n".join(path.read_text("utf-8") for path in STATIC.rglob("*.css"))
    assert [role["id"] for role in CATALOGUE["roles"] if role["id"] in SCRIPTS + styles] == []


def test_every_city_has_a_place_on_the_map():
    assert set(json.loads((FOLDER / "atlas.json").read_bytes())["spots"]) == set(BOARD.cities)


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/", "text/html"),
        ("/games/any", "text/html"),
        ("/tournaments/any", "text/html"),
        ("/static/js/main.js", "text/javascript"),
        ("/static/messages/ja.json", "application/json"),
    ],
)
def test_files_come_with_their_type_and_a_strict_policy(service_url, path, media_type):
    reply = requests.get(service_url + path, timeout=60)
    assert (reply.status_code, reply.headers["Content-Type"].split(";")[0]) == (200, media_type)
    policy = reply.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert not re.search(r"unsafe|\*|:", policy)
    assert reply.headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize("path", ["..%2F__init__.py", "messages/xx.json", "js", "a%00b"])
def test_only_the_tables_files_are_served(service_url, path):
    assert requests.get(f"{service_url}/static/{path}", timeout=60).status_code == 404
