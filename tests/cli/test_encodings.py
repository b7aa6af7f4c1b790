"""Files in each encoding that the docs list, and in one that they do not."""

import json
from random import Random

import pytest
from click.testing import CliRunner

import fourcures
from fourcures.cli import files, main

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
LAYOUTS = [{}, {"separators": (",", ":")}, {"indent": 2}, {"indent": "\t"}]
WARNING = "is not Unicode, and was read as Windows-1252; if that is wrong, save it as UTF-8"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


def replayed(file, seed, encoding, mark=""):
    record = fourcures.play(["random"] * 2, seed=seed).record()
    file.write_bytes((mark + json.dumps(record, ensure_ascii=False)).encode(encoding))
    return CliRunner().invoke(main, ["replay", str(file)], catch_exceptions=False)


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_read_exactly_and_without_a_word(file, encoding, mark):
    result = replayed(file, "семя 種 é 🎲", encoding, mark)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.startswith("Seed семя 種 é 🎲:")


@pytest.mark.parametrize("seed", ["é", "à côté", "São Paulo…", "€5"])
def test_windows_1252_is_read_exactly_with_a_warning(file, seed):
    result = replayed(file, seed, "cp1252")
    assert (result.exit_code, result.stderr) == (0, f"Warning: {file} {WARNING}.\n")
    assert result.stdout.startswith(f"Seed {seed}:")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_short_file_in_windows_1252_does_not_pass_for_utf_16(file, layout, end):
    for field in ("seats", "cubes", "stations", "options", "format"):
        text = json.dumps({field: {"seed": "é"}}, ensure_ascii=False, **layout).replace("\n", end)
        for either_length in (text, f"{text} "):
            file.write_bytes(either_length.encode("cp1252"))
            assert files.read_json(str(file)) == {field: {"seed": "é"}}


def test_a_seed_in_windows_1251_is_never_silently_another_deal(file):
    result = replayed(file, "семя", "cp1251")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Warning: {file} {WARNING}.\nError: ")


@pytest.mark.parametrize("respelled", ["d'e\u0301te\u0301", "d’été"])
def test_a_seed_that_an_editor_respelled_is_named_as_a_cause(file, respelled):
    record = fourcures.play(["random"] * 2, seed="d'été").record()
    record["options"]["seed"] = respelled
    file.write_text(json.dumps(record))
    result = CliRunner().invoke(main, ["replay", str(file)])
    assert result.exit_code == 1
    assert f"the seed, {respelled!a}, this is another deal" in result.stderr


def test_utf_8_is_read_as_utf_8_however_odd_its_text(file, capsys):
    rng = Random(1)
    scripts = [(0xA1, 0x24F), (0x370, 0x44F), (0x5D0, 0x64A), (0x2010, 0x2027), (0x3041, 0x9FFF)]
    seeds = ["Ã©", "ñåìÿ", "coding: cp1252", "\u202e" * 40]
    for _ in range(200):
        mixed = rng.sample(scripts, rng.randint(1, 3))
        letters = (rng.randint(*rng.choice(mixed)) for _ in range(rng.randint(1, 60)))
        seeds.append("".join(map(chr, letters)))
    for seed in seeds:
        for data in (
            {"options": {"seed": seed}},
            {"game": 1, "team": seed},
            {"seats": [{"name": seed}]},
        ):
            file.write_bytes(json.dumps(data, ensure_ascii=False, **rng.choice(LAYOUTS)).encode())
            assert files.read_json(str(file)) == data
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_lines_end_only_at_line_ends(file, encoding, end):
    file.write_bytes(f'{{"seed": "a\u2028上"}}{end}{{"seed": "б"}}{end}'.encode(encoding))
    assert files.read_json(str(file), line=2) == {"seed": "б"}


def test_any_line_is_read_from_a_file_too_large_to_read_whole(file, monkeypatch):
    monkeypatch.setattr(files, "_LONGEST_DOCUMENT", 50)
    games = [{"seed": f"семя {number}"} for number in range(9)]
    file.write_text("\n".join(json.dumps(game, ensure_ascii=False) for game in games), "utf-8")
    assert [files.read_json(str(file), line) for line in range(1, 10)] == games
    with pytest.raises(files.Failure, match="has no line 10"):
        files.read_json(str(file), 10)
    with pytest.raises(files.Failure, match="too large"):
        files.read_json(str(file))
