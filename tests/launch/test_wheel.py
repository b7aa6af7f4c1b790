"""The wheel alone, outside the checkout and with no Redis on PATH, serves a game."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import requests
from hatchling.builders.wheel import WheelBuilder

from fourcures.launch.data_folder import DataFolder
from tests.support.crowd import Caller
from tests.support.redis_servers import real_valkey

CHECKOUT = Path(__file__).parents[2]


def install_the_wheel(folder):
    """A new environment that borrows our dependencies, and not our editable install."""
    (wheel,) = WheelBuilder(str(CHECKOUT)).build(directory=str(folder), versions=["standard"])
    venv.create(folder / "venv", symlinks=True)
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--no-deps", "--no-cache"]
    subprocess.run([*install, "--python", folder / "venv/bin/python", wheel], check=True)
    (packages,) = folder.glob("venv/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "venv/bin"


def test_an_installed_wheel_serves_with_no_further_step(tmp_path, start_service):
    real_valkey()
    scripts = install_the_wheel(tmp_path)
    env = {"PATH": os.fspath(scripts), "PYTHONPATH": ""}
    service = start_service(program=[scripts / "fourcures"], env=env)

    assert DataFolder(service.data).made_by().kind == "valkey"
    with Caller(service.url) as call:
        game = call("POST", "/v1/games", {"seats": [{"bot": "heuristic"}] * 2})
        assert call.finished(game["id"])["status"] in ("won", "lost")
    for path in ("/", "/docs", "/openapi.json", "/static/atlas.json"):
        assert requests.get(service.url + path, timeout=60).status_code == 200


def test_the_wheel_holds_every_file_of_the_packages():
    packed = {Path(file.path) for file in WheelBuilder(str(CHECKOUT)).recurse_included_files()}
    packages = [CHECKOUT / "fourcures", *CHECKOUT.glob("*/fourcures_*")]
    files = {path for package in packages for path in package.rglob("*") if path.is_file()}
    assert {path for path in files if "__pycache__" not in path.parts} - packed == set()
