import hashlib
import subprocess
import sys
from pathlib import Path

import pytest

from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.catalog import load_named, offered
from fourcures_bots.running.fingerprints import fingerprint, identity
from fourcures_bots.running.loading import load_bot

BOT = "class Mine:\n    def choose(self, view, rng):\n        return view.legal[0]\n"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.strip()


def test_the_strongest_is_offered_first():
    names = [info.name for info in offered()]
    assert names[:5] == ["planner-deep", "planner", "planner-fast", "heuristic", "random"]


def test_importing_fourcures_and_listing_the_bots_loads_nothing_heavy():
    code = """
import sys, fourcures
from fourcures_bots.running import catalog, fingerprints
catalog.offered(), fingerprints.fingerprint("planner")
print([name for name in ("flask", "numba", "numpy", "scipy", "redis") if name in sys.modules])
"""
    assert python(code) == "[]"


def test_a_plug_in_is_offered_and_plays_but_replaces_no_built_in_bot():
    Path("my_plug_in.py").write_text(BOT)
    info = Path("my_plug_in-1.0.dist-info")
    info.mkdir()
    (info / "METADATA").write_text("Name: my-plug-in\nVersion: 1.0\nSummary: Mine.\n")
    entries = "[fourcures.bots]\nmine = my_plug_in:Mine\nrandom = my_plug_in:Mine\n"
    (info / "entry_points.txt").write_text(entries)
    code = """
import fourcures
from fourcures_bots.running import catalog, fingerprints
print(catalog.offered()[-1], type(catalog.load_named("random")).__name__)
print(fourcures.play(["mine", "mine"], seed=1).status, fingerprints.fingerprint("mine"))
"""
    assert python(code).splitlines() == [
        "BotInfo(name='mine', description='Mine.') RandomBot",
        f"lost {hashlib.sha256(BOT.encode()).hexdigest()}",
    ]


@pytest.mark.parametrize("spec", ["mine.py:Mine", "exec:touch ran"])
def test_a_name_is_never_a_file_or_a_program(spec):
    Path("mine.py").write_text(f"open('ran', 'w').close()\n{BOT}")
    with pytest.raises(BotLoadError, match="there is no bot named"):
        load_named(spec)
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("spec", "source", "cause"),
    [
        ("heuristc", "", "did you mean heuristic?"),
        ("Planner Fast", "", "did you mean planner-fast?"),
        ("xyz", "", "use one of planner-deep, planner, planner-fast"),
        ("gone.py:Mine", "", "there is no file gone.py"),
        ("mine.py", BOT, "use mine.py:Mine"),
        ("mine.py:Mien", BOT, "has no class Mien; use mine.py:Mine"),
        ("mine.py:Mine", "class Mine: pass", "has no method choose"),
        ("mine.py:Mine", "class Mine(", "SyntaxError"),
        ("mine.py:Mine", "\n1 / 0", 'mine.py", line 2'),
        ("mine.py:Mine", "raise SystemExit(2)", "called sys.exit(2)"),
        ("mine.py:Mine", f"{BOT}    def __init__(self, depth): ...", "depth"),
        ("exec:", "", "needs a command"),
        ("exec:sh 'oops", "", "no closing quotation"),
        ("exec:no-such-program-here", "", "there is no such program"),
        ("exec:./mine.py", BOT, "not executable"),
        ("exec:sh gone.sh", "", "there is no file gone.sh"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_told_why(spec, source, cause):
    Path("mine.py").write_text(source)
    with pytest.raises(BotLoadError) as caught:
        load_bot(spec)
    assert cause in str(caught.value)


def test_a_file_may_have_any_name_and_hold_dataclasses():
    source = "from __future__ import annotations\nimport random, dataclasses\n"
    source += f"@dataclasses.dataclass\n{BOT}    depth: int = random.randint(3, 3)\n"
    Path("random.py").write_text(source, encoding="utf-8-sig")
    assert load_bot("random.py:Mine").depth == 3


def test_two_versions_of_a_bot_each_import_their_own_neighbors():
    for version in ("old", "new"):
        Path(version).mkdir()
        Path(version, "my_helpers.py").write_text(f"VERSION = {version!r}")
        Path(version, "bot.py").write_text(f"import my_helpers\n{BOT}    v = my_helpers.VERSION")
    assert [load_bot(f"{v}/bot.py:Mine").v for v in ("old", "new", "old")] == ["old", "new", "old"]


@pytest.mark.parametrize("spec", ["mine.py:Mine", "exec:sh mine.py its.log"])
def test_a_fingerprint_is_the_hash_of_the_code_alone(spec):
    Path("its.log").write_text("grows")
    for source in (BOT, f"{BOT}# changed"):
        Path("mine.py").write_text(source)
        assert fingerprint(spec) == hashlib.sha256(source.encode()).hexdigest()


def test_an_identity_tells_classes_and_arguments_apart_but_not_folders():
    Path("copy").mkdir()
    for file in ("mine.py", "copy/mine.py"):
        Path(file).write_text(BOT)
    assert identity("mine.py:A") == identity("copy/mine.py:A") != identity("mine.py:B")
    assert identity("exec:sh mine.py 1") == identity("exec:sh copy/mine.py 1")
    assert identity("exec:sh mine.py 1") != identity("exec:sh mine.py 2")
    assert fingerprint("heuristic") != fingerprint("random")


def test_the_planners_fingerprint_covers_the_model(monkeypatch):
    before = fingerprint("planner"), fingerprint("heuristic")
    Path("model").mkdir()
    Path("model", "__init__.py").write_text("# another model")
    monkeypatch.setattr("fourcures_sim.__file__", "model/__init__.py")
    assert fingerprint("planner") != before[0]
    assert fingerprint("heuristic") == before[1]
