"""Whatever changes the machine code must change the cache's folder."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from llvmlite import binding

import fourcures_sim
from fourcures_sim import cache
from fourcures_sim.cache import CodeCache


@pytest.fixture(autouse=True)
def cache_root(tmp_path, monkeypatch):
    monkeypatch.setenv("FOURCURES_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def folder(*packages):
    return CodeCache("test", *packages).folder


def folder_after(change):
    code = f"{change}\nfrom fourcures_sim.cache import CodeCache\nprint(CodeCache('test').folder)"
    return Path(subprocess.check_output([sys.executable, "-c", code], text=True).strip())


def test_every_source_of_the_model_and_of_its_user_counts(tmp_path, monkeypatch):
    model, user = tmp_path / "model", tmp_path / "user"
    shutil.copytree(Path(fourcures_sim.__file__).parent, model)
    shutil.move(model / "learning", user)
    (user / "deep").mkdir(parents=True)
    (user / "deep" / "callee.py").touch()
    monkeypatch.setattr(cache, "_PACKAGE", model)
    sources, folders = list(tmp_path.rglob("*.py")), {folder(user)}
    for source in sources:
        source.write_text(f"{source.read_text()}A = 1")
        folders.add(folder(user))
    assert len(folders) == len(sources) + 1


@pytest.mark.parametrize(
    "change",
    [
        "from fourcures_engine.core import pieces; pieces.LOSING_OUTBREAK = 9",
        "from fourcures_engine.core.board import BOARD; type(BOARD).distance = lambda *_: 1",
    ],
)
def test_the_engines_values_count_wherever_they_come_from(change):
    assert folder_after(change) != folder()


def test_the_same_code_gives_the_same_folder_in_another_process():
    assert folder_after("") == folder()


def test_the_cpu_and_numbas_settings_count(monkeypatch):
    folders = {folder()}
    monkeypatch.setattr(binding, "get_host_cpu_name", lambda: "another")
    folders.add(folder())
    monkeypatch.setattr(binding, "get_host_cpu_features", binding.FeatureMap)
    folders.add(folder())
    monkeypatch.setenv("NUMBA_CPU_FEATURES", "-avx2")
    folders.add(folder())
    assert len(folders) == 4


def test_a_cache_that_cannot_be_written_gives_way_to_a_temporary_one(
    cache_root, tmp_path, monkeypatch
):
    cache_root.write_text("a file is in the way")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert folder().is_relative_to(tmp_path)
    assert folder().is_dir()


PROGRAM = """
from fourcures_sim.cache import CodeCache
from fourcures_sim.native.jit import entry_point

@entry_point(CodeCache("test"))
def double(number):
    return 2 * number

print(double(21), "cached" if double.stats.cache_hits else "compiled")
"""


def blotted(data):
    """As after a loss of power: the length is right, and a block was never written."""
    middle = len(data) // 4
    return data[:middle] + bytes(256) + data[middle + 256 :]


def test_a_damaged_cache_is_compiled_again(cache_root, tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)

    def run():
        return subprocess.check_output([sys.executable, tmp_path / "program.py"], text=True)

    assert run() == "42 compiled\n"
    damages = [("*.nbi", lambda _: b""), ("*.nbc", lambda data: data[:-99]), ("*.nbc", blotted)]
    for pattern, damage in damages:
        (file,) = cache_root.rglob(pattern)
        file.write_bytes(damage(file.read_bytes()))
        assert run() == "42 compiled\n"
    assert run() == "42 cached\n"
