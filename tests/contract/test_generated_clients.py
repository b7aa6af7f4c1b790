"""Each example plays a whole game, through a proxy that loses some of its replies."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.api import Api
from tests.support.cutting_proxy import CuttingProxy

ROOT = Path(__file__).parents[2]
CONTRACT, NODE_MODULES = ROOT / "openapi.yaml", ROOT / "node_modules"
LAB_GAME = {
    "expansions": ["on_the_brink", "in_the_lab"],
    "challenges": ["lab"],
    "seed": "generated",
    "seats": [{}, {"bot": "heuristic"}],
    "position": {
        "seats": [{"role": "medic", "hand": ["atlanta", "forecast"]}, {"role": "scientist"}],
        "cubes": {"atlanta": {"blue": 3}, "miami": {"yellow": 2}},
        "player_deck": ["lima", "epidemic", "osaka", "paris", "essen", "cairo", "tokyo", "milan"],
        "infection_deck": ["seoul", "..."],
        "lab": {"dishes": {"sample_a": {"blue": 2}}, "deck": ["..."]},
    },
}
needs_node = pytest.mark.skipif(
    not (shutil.which("node") and NODE_MODULES.exists()) and not os.environ.get("CI"),
    reason="needs Node.js and `npm install`",
)


def run(folder, *argv):
    done = subprocess.run(argv, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_plays_a_whole_game(service, folder, *argv):
    with CuttingProxy(service.port, b"/v1/games/", every=12) as proxy:
        proxy.cutting = True
        printed = run(folder, *argv, f"http://127.0.0.1:{proxy.port}")
    assert_is_finished(service, printed)
    assert proxy.cuts


def assert_is_finished(service, printed):
    game, status, events = re.search(r"game (\w+) was (won|lost) after (\d+) e", printed).groups()
    view = Api(service.url).get(f"/v1/games/{game}").ok()
    assert (view["status"], view["version"]) == (status, int(events))


def assert_runs_a_competition(service, folder, *argv):
    with CuttingProxy(service.port, b"/v1/decisions", every=12) as proxy:
        proxy.cutting = True
        printed = run(folder, *argv, f"http://127.0.0.1:{proxy.port}")
    tournament = Api(service.url).get(f"/v1/tournaments/{printed.split()[-1]}").ok()
    assert tournament["standings"]["verdict"] in printed
    assert [(e["games"], e["forfeits"]) for e in tournament["entries"] if e["final"]] == [
        (4, 0)
    ] * 2
    assert proxy.cuts


@pytest.fixture(scope="module")
def python_client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python_client")
    shutil.copytree(ROOT / "examples" / "generated_python", folder, dirs_exist_ok=True)
    (folder / "unformatted.yaml").write_text("post_hooks: []")
    generate = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    options = ["--meta", "none", "--output-path", "client", "--config", "unformatted.yaml"]
    run(folder, *generate, "--path", CONTRACT, *options)
    return folder


def test_openapi_python_client_plays(live_service, python_client):
    assert_plays_a_whole_game(live_service, python_client, sys.executable, "play.py")


@pytest.mark.long
def test_openapi_python_client_competes(live_service, python_client):
    assert_runs_a_competition(live_service, python_client, sys.executable, "compete.py")


@needs_node
def test_openapi_typescript(live_service, tmp_path):
    for name in ("play.ts", "compete.ts", "requests.ts", "package.json"):
        shutil.copy(ROOT / "examples" / "generated_typescript" / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    tools = NODE_MODULES / ".bin"
    run(tmp_path, tools / "openapi-typescript", CONTRACT, "--output", "contract.d.ts")
    options = ["--strict", "--skipLibCheck", "--target", "es2023", "--module", "nodenext"]
    run(tmp_path, tools / "tsc", *options, "play.ts", "compete.ts")
    assert_plays_a_whole_game(live_service, tmp_path, "node", "play.js")
    assert_runs_a_competition(live_service, tmp_path, "node", "compete.js")


@pytest.mark.parametrize(
    "generator", ["python", pytest.param("typescript-fetch", marks=needs_node)]
)
def test_openapi_generator_s_client_finishes_a_lab_game(
    live_service, tmp_path, generator, monkeypatch
):
    shutil.copytree(Path(__file__).with_name("generator_clients"), tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("JAVA_OPTS", "-XX:TieredStopAtLevel=1")  # It is soon over.
    code_only = "modelDocs=false,apiDocs=false,modelTests=false,apiTests=false"
    generate = [Path(sys.executable).with_name("openapi-generator-cli"), "generate"]
    run(tmp_path, *generate, "-i", CONTRACT, "-g", generator, "--global-property", code_only)
    program = [sys.executable, "play.py"]
    if generator == "typescript-fetch":
        options = ["--strict", "--target", "es2022", "--module", "commonjs"]
        run(tmp_path, NODE_MODULES / ".bin" / "tsc", *options, "play.ts")
        program = ["node", "play.js"]
    printed = run(tmp_path, *program, live_service.url, json.dumps(LAB_GAME))
    assert_is_finished(live_service, printed)
