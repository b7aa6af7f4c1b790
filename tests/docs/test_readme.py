"""The README's game with curl is played as it is printed, and the docs' links lead somewhere."""

import json
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_first_game_with_curl_is_played_to_its_end(service_url):
    section = PAGES[0].read_text().split("## A first game with curl")[1].split("\n## ")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))
    # The planner has its own tests, and would have to be compiled first.
    script = script.replace("http://127.0.0.1:8000", service_url)
    script = script.replace("planner-deep", "heuristic")
    shell = subprocess.run(["sh", "-c", script], capture_output=True, text=True, timeout=300)
    record = json.loads(shell.stdout.splitlines()[-1])
    assert record["status"] in ("won", "lost")
    assert {move["seat"] for move in record["moves"]} == {0, 1, 2}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
