"""`fourcures train`."""

import math
from collections import deque
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from fourcures_bots.planner.training.run import Training

_STEPS_A_LINE = 20


@click.command()
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder for weights.npz and the checkpoint.",
)
@click.option("--seed", default=0, show_default=True, type=click.IntRange(0, 2**63 - 1))
@click.option(
    "--scale",
    default=1.0,
    show_default=True,
    type=click.FloatRange(0, 1000, min_open=True),
    help="Multiplies the number of games.",
)
@click.option(
    "--threads",
    default=2,
    show_default=True,
    type=click.IntRange(1, 64),
    help="The result does not depend on it.",
)
def train(out: Path, seed: int, scale: float, threads: int) -> None:
    """Tune and train the planner's weights from nothing.

    Run again, it resumes from the folder's checkpoint.
    """
    # Imported here so that `--help` does not wait for numba.
    from fourcures_bots.planner.training.run import CheckpointError, Training

    if math.isnan(scale):
        raise click.BadParameter("nan is not a number.", param_hint="--scale")
    try:
        out.mkdir(parents=True, exist_ok=True)
        training = Training(out, seed, scale, threads)
        _run_with_progress(training)
    except (CheckpointError, OSError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Wrote {training.weights_file}")


def _run_with_progress(training: "Training") -> None:
    """A bar on a terminal, and now and then a line, which a log file keeps too."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, highlight=False, soft_wrap=True)
    total = training.games_in_all
    stage, steps = "", 0
    recent: deque[float] = deque(maxlen=_STEPS_A_LINE)
    with Progress(console=console, disable=not console.is_terminal) as bar:
        console.print("Compiling the trainer, unless it is cached.")
        task = bar.add_task("Starting", total=total, completed=training.games_played)
        for progress in training.run():
            if progress.stage != stage:
                stage, steps = progress.stage, 0
                recent.clear()
            recent.append(progress.win_rate)
            bar.update(task, description=stage, completed=progress.games_played)
            if steps % _STEPS_A_LINE == 0 or progress.games_played == total:
                played = f"{progress.games_played:,} of {total:,} games"
                console.print(f"{stage}: {played}, winning {fmean(recent):.1%}")
            steps += 1
