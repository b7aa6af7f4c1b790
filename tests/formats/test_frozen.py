"""What any release stored, every later one opens. If this fails, mend the code, never a fixture."""

import gzip
import json
import tarfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from fourcures.cli import main
from fourcures_service.app import close_app, create_app
from fourcures_service.store import codec
from fourcures_storage.packing import unpack
from tests.formats.changes import as_of_today, changed
from tests.formats.freeze import FOLDER_COMMAND, PACKED

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/store.backup"))
# Wording may change, and whether an entrant is connected holds for seconds.
NOT_STORED = ("verdict", "connected")


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
def expected(folder):
    return json.loads(gzip.decompress((folder / "expected.json.gz").read_bytes()))


@pytest.fixture
def client(folder, settings):
    arguments = ["restore", str(folder / "store.backup"), "--redis", settings.redis]
    result = CliRunner().invoke(main, arguments, env={"FOURCURES_PREFIX": settings.prefix})
    assert result.exit_code == 0, result.output
    app = create_app(settings)
    yield app.test_client()
    close_app(app)


def known_part(now, then):
    """`now` without the fields that were added since, nor those that are not stored."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {
            key: then[key] if key in NOT_STORED else known_part(now[key], then[key])
            for key in then
            if key in now
        }
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(known_part, now, then))
    return pytest.approx(now) if isinstance(now, float) else now


def test_there_are_fixtures():
    assert FOLDERS


def test_stored_games_and_tournaments_read_as_they_did(client, expected):
    for asked in expected["replies"]:
        headers = {"Authorization": f"Bearer {asked['token']}"} if asked["token"] else {}
        reply = client.get(asked["path"], headers=headers).json
        then = as_of_today(asked, expected["replies"])
        assert known_part(reply, then) == then, asked["path"]


def test_a_stored_game_knows_its_retries_and_can_be_played_on(client, expected):
    first = changed(expected["first_reply"])
    assert known_part(client.post(**expected["retried"]).json, first) == first
    following = client.post(**expected["following"])
    assert following.status_code == 200
    assert following.json["events"][0]["version"] == first["version"] + 1


def test_a_record_replays_and_imports(folder, client):
    assert CliRunner().invoke(main, ["replay", str(folder / "record.json")]).exit_code == 0
    record = json.loads((folder / "record.json").read_text())
    assert client.post("/v1/records", json=record).json["status"] == record["status"]


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*/game.pack")), ids=lambda f: f.parent.name
)
def test_a_packed_game_unpacks(file):
    stored = [codec.decode(payload) for _, payload in unpack(file.read_bytes())]
    assert stored == [(event, (at, receipt)) for event, at, receipt in PACKED]


@pytest.mark.parametrize(
    "file",
    sorted(Path(__file__).parent.glob("*/tournament_folder.tar.xz")),
    ids=lambda f: f.parent.name,
)
def test_a_tournaments_folder_opens_and_grows(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with tarfile.open(file) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall()
    games = Path("results/games.jsonl")
    before = games.read_text().splitlines()
    result = CliRunner().invoke(main, [*FOLDER_COMMAND, "--games", "5", "--workers", "1"])
    assert result.exit_code == 0, result.output
    after = games.read_text().splitlines()
    assert len(after) == 5
    assert [json.loads(line)["record"] for line in after[:4]] == [
        json.loads(line)["record"] for line in before
    ]
