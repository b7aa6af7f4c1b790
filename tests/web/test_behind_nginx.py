"""`--root-path` behind a real nginx, set up as the docs say, less TLS."""

import re
import shutil
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from fourcures import Client
from fourcures.launch.supervisor import Child, Supervisor
from tests.support.redis_servers import free_port
from tests.support.services import Service
from tests.support.waiting import wait_until
from tests.web.visitor import require

DOCS = Path(__file__).parents[2] / "docs/operations.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    require(nginx, "this test needs nginx on PATH")
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    example = re.search(r"```nginx\n(.*?)```", DOCS.read_text(), re.DOTALL)[1]
    # Too slow a heartbeat to push an event through any buffer.
    env = {"FOURCURES_HEARTBEAT_SECONDS": "600", "FOURCURES_TRUSTED_PROXIES": "127.0.0.1"}
    with Service(folder, "--root-path", "/cures", env=env) as service, Supervisor() as supervisor:
        example = re.sub(r"ssl_\w+ .*;", "", example).replace(":8000", f":{service.port}")
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
            + "".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)
            + example.replace("443 ssl", f"127.0.0.1:{port}")
            + "}"
        )
        argv = [nginx, "-p", str(folder), "-e", "error.log", "-c", "nginx.conf"]
        supervisor.start(Child("nginx", argv))
        wait_until((folder / "nginx.pid").exists, "nginx")
        yield f"http://127.0.0.1:{port}/cures"


@pytest.fixture
def service_url(url):
    return url


def test_the_api_keeps_to_its_path(url):
    created = requests.post(f"{url}/v1/games", timeout=60)
    assert created.headers["Location"] == f"/cures/v1/games/{created.json()['id']}"
    assert requests.get(f"{url}/openapi.json", timeout=60).json()["servers"][0]["url"] == "/cures"
    assert requests.get(f"{url}/metrics", timeout=60).status_code == 404


def test_a_client_gets_each_event_as_it_happens(url):
    with Client(url) as client, Client(url) as other:
        host = client.create()
        events = other.game(host.link).stream()
        assert next(events)["type"] == "game_created"
        client.join(host.link, "Ada")
        assert next(events)["name"] == "Ada"
        host.remove()
        events.close()


def test_the_table_and_the_docs_ask_for_nothing_outside_the_path(url, visitor):
    addresses = visitor.note_addresses()
    missing = []
    visitor.page.on("response", lambda got: got.status >= 400 and missing.append(got.url))
    visitor.start(["bot:heuristic"])
    visitor.api("POST", f"{visitor.game}/chat", {"text": "through the proxy"}, visitor.token())
    expect(visitor.page.get_by_text("through the proxy").first).to_be_attached()
    links = visitor.page.eval_on_selector_all("a[href^='/']", "all => all.map((a) => a.href)")
    visitor.page.goto(f"{url}/")
    visitor.page.wait_for_selector("[name=name]")
    links += visitor.page.eval_on_selector_all("a[href^='/']", "all => all.map((a) => a.href)")
    visitor.page.goto(f"{url}/docs")
    expect(visitor.page.get_by_text("Remove a game")).to_be_visible()
    asked = [address for address in addresses if address.startswith("http")]
    assert [address for address in asked + links if not address.startswith(url)] == []
    assert missing == []
