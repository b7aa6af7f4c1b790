"""Running `fourcures tournament`, and reading what it wrote."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

from click.testing import CliRunner

from fourcures.cli import main
from tests.support.services import FOURCURES, clean_environment


@contextmanager
def running(folder, *arguments, **environment):
    with (folder / "stdout").open("w") as stdout, (folder / "stderr").open("w") as stderr:
        command = [*FOURCURES, *arguments]
        env = clean_environment(FOURCURES_PRECOMPILE="off", **environment)
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=stdout, stderr=stderr)
    with process:
        try:
            yield process
        finally:
            process.kill()


def run(folder, *arguments, **environment):
    with running(folder, "tournament", *arguments, **environment) as process:
        assert process.wait(120) == 0, (folder / "stderr").read_text()


def lines(out):
    *whole, _being_written = (out / "games.jsonl").read_text().split("\n")
    return [json.loads(line) for line in whole]


def refusal(*arguments):
    result = CliRunner().invoke(main, ["tournament", *arguments], catch_exceptions=False)
    assert result.exit_code in (1, 2)
    return " ".join(result.output.split())


def tournament(*arguments):
    """In this process and the current folder, which spares a start. Gives all that it printed."""
    command = ["tournament", "--workers", "1", "--move-seconds", "100", "--seed", "7", *arguments]
    result = CliRunner().invoke(main, command, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def read(out, name):
    return json.loads(Path(out, f"{name}.json").read_text())
