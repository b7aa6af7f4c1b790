"""The cache of compiled code, and the weights that ship beside it."""

import ast
import os
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from importlib.util import resolve_name

import numpy as np
import pytest

from fourcures_bots.planner import compiling
from fourcures_bots.planner.families import FAMILIES
from fourcures_bots.planner.value import shipping, weights
from fourcures_sim.cache import CodeCache

FOLDERS = ("search", "value", "training")


@pytest.fixture
def fresh_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FOURCURES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(compiling, "CACHE", CodeCache("planner"))
    return tmp_path / "cache"


def python(code, **options):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, check=True, **options)


def test_asking_about_the_cache_loads_neither_numba_nor_numpy():
    loaded = python(
        "import sys; from fourcures_bots.planner import compiling; compiling.is_compiled();"
        "print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert loaded.stdout == "set()\n"


def test_a_copy_of_the_code_elsewhere_reads_the_cache_in_silence(planner, tmp_path):
    model, search, *_ = compiling.CACHE.packages
    for package in (model, search.parents[1]):
        shutil.copytree(package, tmp_path / package.name, copy_function=shutil.copy)
    loaded = python(
        "from fourcures_bots.planner import bot; bot.Planner(); "
        "from fourcures_bots.planner.search import entry; stats = entry.search.stats;"
        "print(len(stats.cache_hits), len(stats.cache_misses), bot.__file__)",
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
    )
    copied = tmp_path / "fourcures_bots" / "planner" / "bot.py"
    assert (loaded.stdout, loaded.stderr) == (f"1 0 {copied}\n", "")


def imports_of(file, package):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield resolve_name("." * node.level + (node.module or ""), package)


def test_compiled_code_draws_only_on_what_the_cache_key_covers():
    """The engine's values reach it through `tables`; only these modules may read more."""
    covered = ("fourcures_sim", *[f"fourcures_bots.planner.{name}" for name in FOLDERS])
    reading_more = set()
    for name, folder in zip(covered, compiling.CACHE.packages, strict=True):
        for file in folder.rglob("*.py"):
            if file.is_relative_to(folder / "learning"):
                continue  # It has a cache of its own.
            package = ".".join([name, *file.parent.relative_to(folder).parts])
            ours = {each for each in imports_of(file, package) if each.startswith("fourcures")}
            assert not any(each.startswith("fourcures_sim.learning") for each in ours), file
            ours.discard(compiling.__name__)
            if not all(each.startswith(covered) for each in ours):
                reading_more.add(file.stem)
                assert "fourcures_sim.native.jit" not in ours, file
    adapters = {"from_view", "from_lab", "from_command", "from_options", "to_command", "seating"}
    assert reading_more == {"tables", "matches", *adapters}


def test_of_several_that_start_together_one_compiles_and_all_are_told(fresh_cache, capsys):
    found_ready = []
    threads = [
        threading.Thread(
            target=compiling.compile_once,
            args=[lambda: found_ready.append(compiling.is_compiled())],
        )
        for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found_ready.count(False) == 1
    assert compiling.is_compiled()
    assert compiling.CACHE.folder.is_relative_to(fresh_cache)
    assert "Compiling the planner" in capsys.readouterr().err


def test_the_shipped_weights_are_small_and_plain():
    assert sum(file.stat().st_size for file in shipping.SHIPPED.parent.iterdir()) < 3_000_000
    with np.load(shipping.SHIPPED, allow_pickle=False) as archive:
        assert archive["format"] == weights.FORMAT
        assert set(FAMILIES) <= set(archive.files)
        assert all(np.isfinite(archive[name]).all() for name in archive.files)


def test_families_stored_as_differences_come_back_as_from_files_of_their_own(tmp_path):
    families = {}
    for number, family in enumerate(("challenges", "on_the_brink", "base", "silent")):
        rng, each = np.random.default_rng(number), shipping.shipped(family)
        network = np.zeros_like(each.network)
        network[:5000] = rng.normal(0, 3, 5000)
        families[family] = replace(each, network=network, critic=-network if number > 2 else None)
    shipping.write_families(tmp_path / "all.npz", families)
    for family, trained in families.items():
        found = shipping.read_family(tmp_path / "all.npz", family)
        trained.write(tmp_path / "own.npz")
        own = weights.Trained.read(tmp_path / "own.npz")
        assert np.array_equal(found.networks, own.networks)
        assert np.array_equal(found.score, own.score)
        assert found.runs == own.runs


def test_weights_of_another_format_are_refused(tmp_path):
    weights.write_archive(tmp_path / "old.npz", format=0)
    with pytest.raises(ValueError, match="another version"):
        weights.Trained.read(tmp_path / "old.npz")
