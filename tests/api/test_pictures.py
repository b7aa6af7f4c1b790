"""The board as an SVG and as a PNG."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import Event
from xml.etree import ElementTree

import pytest
from PIL import Image

from fourcures import Client, commands
from fourcures_service.errors import Unavailable
from fourcures_service.usecases import pictures

SEATS = [{"role": "medic", "hand": ["airlift"]}, {"role": "scientist", "hand": ["forecast"]}]


def words(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_it_shows_the_callers_view_with_names_as_text(service_url):
    name = '</text><a href="x">&amp;'
    with Client(service_url) as client:
        host = client.create(position={"seats": SEATS}, hands="private")
        assert "Waiting for the team" in words(host.picture("svg"))
        ada, _ = client.join(host.link, name), client.join(host.link, "\uffff" + "W" * 199)
        before = ada.view()
        ada.play(commands.Drive("miami"))
        own, public = (set(words(game.picture("svg"))) for game in (ada, host))
        assert {name, "Medic · Miami", "Airlift", "1 hidden card"} <= own
        assert own - public == {"Airlift"} and "Forecast" not in own
        assert ada.picture("svg", at=before.version, text="ja") == before.svg("ja").encode()
        assert ada.picture() == ada.view().png()
        assert Image.open(BytesIO(ada.picture())).size == (1280, 876)


def test_only_pngs_that_have_to_be_drawn_count_against_the_limit(api_with):
    api = api_with(limits=True, pictures_per_minute=1)
    game = api.game()
    assert [game.get(0, "/picture.png").status for _ in "ab"] == [200, 200]
    for kind in ("image/png", "application/octet-stream"):
        assert game.get(0, "/picture.png", headers={"Accept": kind}).headers["Content-Type"] == kind
    game.get(0, "/picture.png", text="fr").refused(429, "too_many_pictures")
    assert game.get(0, "/picture.svg", text="fr").status == 200
    game.get(0, "/picture.svg", at=999).refused(422, "no_such_version")
    api.get(f"{game.path}/picture.png", token="wrong").refused(401)


def test_a_picture_that_takes_too_long_is_given_up(api, monkeypatch):
    monkeypatch.setattr(pictures, "_MOST_SECONDS", 0)
    api.game().get(0, "/picture.png").refused(503, "pictures_busy")


def test_one_client_cannot_fill_the_line(monkeypatch):
    drawing, done, easel = Event(), Event(), pictures.Pictures()
    monkeypatch.setattr(pictures, "_MOST_OF_A_CLIENT", 1)
    monkeypatch.setattr(pictures, "_drawn", lambda svg: drawing.set() or (done.wait(60) and svg))
    with ThreadPoolExecutor() as pool:
        first = pool.submit(easel.png, b"1", "ada", list)
        drawing.wait(60)
        with pytest.raises(Unavailable):
            easel.png(b"2", "ada", list)
        other = pool.submit(easel.png, b"3", "bob", list)
        done.set()
    assert (first.result(), other.result(), easel.png(b"2", "ada", list)) == (b"1", b"3", b"2")
