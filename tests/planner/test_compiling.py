"""The cache of compiled code, and the weights that ship beside it."""

import subprocess
import sys
import threading

import numpy as np
import pytest

from fourcures_bots.planner import compiling, weights


@pytest.fixture
def fresh_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FOURCURES_CACHE", str(tmp_path / "cache"))
    compiling.cache_folder.cache_clear()
    yield tmp_path / "cache"
    compiling.cache_folder.cache_clear()


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_asking_about_the_cache_loads_neither_numba_nor_numpy():
    loaded = python(
        "import sys; from fourcures_bots.planner import compiling; compiling.is_compiled();"
        "print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert loaded.stdout == "set()\n"


def test_another_process_reads_the_cache_in_silence(planner):
    loaded = python(
        "from fourcures_bots.planner import bot; bot.Planner();"
        "print(len(bot._decide.stats.cache_hits), len(bot._decide.stats.cache_misses))"
    )
    assert (loaded.stdout, loaded.stderr) == ("1 0\n", "")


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
    assert compiling.cache_folder().is_relative_to(fresh_cache)
    assert "Compiling the planner" in capsys.readouterr().err


def test_a_change_in_any_source_file_changes_the_cache(fresh_cache, tmp_path, monkeypatch):
    monkeypatch.setattr(compiling, "_PACKAGE", tmp_path)
    (tmp_path / "deep").mkdir()
    folders = set()
    for text in ("A = 1", "A = 2"):
        (tmp_path / "deep" / "callee.py").write_text(text)
        compiling.cache_folder.cache_clear()
        folders.add(compiling.cache_folder())
    assert len(folders) == 2


def test_a_cache_that_cannot_be_written_gives_way_to_a_temporary_one(
    fresh_cache, tmp_path, monkeypatch
):
    fresh_cache.write_text("a file is in the way")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert compiling.cache_folder().is_relative_to(tmp_path)
    assert compiling.cache_folder().is_dir()


def test_the_shipped_weights_are_small_and_plain():
    assert weights.SHIPPED.stat().st_size < 2_000_000
    with np.load(weights.SHIPPED, allow_pickle=False) as archive:
        assert all(np.isfinite(archive[name]).all() for name in archive.files)


def test_weights_of_another_format_are_refused(tmp_path):
    weights.write_archive(tmp_path / "old.npz", format=0)
    with pytest.raises(ValueError, match="another version"):
        weights.Trained.read(tmp_path / "old.npz")
