"""`fourcures train`."""

import math
from collections import deque
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

import click

from fourcures_bots.planner.families import FAMILIES

if TYPE_CHECKING:
    from fourcures_bots.planner.training.run import Training
    from fourcures_bots.planner.value.weights import Trained

_STEPS_A_LINE = 20


@click.command()
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder for each family's weights and checkpoint.",
)
@click.option(
    "--family",
    "families",
    multiple=True,
    type=click.Choice(FAMILIES),
    help="Train only this family of variants; may be repeated.",
)
@click.option(
    "--start",
    metavar="FILE|FAMILY",
    help="Start from this file's weights, or from another family's shipped ones.",
)
@click.option(
    "--guided",
    is_flag=True,
    help="Let the hand-made score lead at first, for weights that are new to the family.",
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
def train(
    out: Path,
    families: tuple[str, ...],
    start: str | None,
    guided: bool,
    seed: int,
    scale: float,
    threads: int,
) -> None:
    """Train the planner's weights further, by self-play.

    Run again, it resumes from the folder's checkpoints.
    """
    # Imported here so that `--help` does not wait for numba.
    from fourcures_bots.planner.training.recipes import RECIPES
    from fourcures_bots.planner.training.run import CheckpointError, Training

    if math.isnan(scale):
        raise click.BadParameter("nan is not a number.", param_hint="--scale")
    starts = {family: _starting_weights(family, start or family) for family in families or FAMILIES}
    try:
        out.mkdir(parents=True, exist_ok=True)
        for family, weights in starts.items():
            recipe = RECIPES[family].scaled(scale)
            recipe = recipe.for_a_newcomer() if guided else recipe
            training = Training(out / f"{family}.npz", weights, recipe, seed)
            _run_with_progress(family, training, threads)
            click.echo(f"Wrote {training.file}")
    except (CheckpointError, OSError) as error:
        raise click.ClickException(str(error)) from error


def _starting_weights(family: str, start: str) -> "Trained":
    from fourcures_bots.planner.value.shipping import shipped
    from fourcures_bots.planner.value.weights import Trained

    try:
        weights = shipped(start) if start in FAMILIES else Trained.read(Path(start))
    except Exception as error:  # a damaged archive fails in many ways
        raise click.BadParameter(f"cannot read {start}: {error}", param_hint="--start") from error
    if len(weights.networks) != len(shipped(family).networks):
        problem = f"{start} and the family {family} differ in whether hands are hidden."
        raise click.BadParameter(problem, param_hint="--start")
    return weights


def _run_with_progress(family: str, training: "Training", threads: int) -> None:
    """A bar on a terminal, and now and then a line, which a log file keeps too."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, highlight=False, soft_wrap=True)
    recent: deque[float] = deque(maxlen=_STEPS_A_LINE)
    with Progress(console=console, disable=not console.is_terminal) as bar:
        console.print(f"{family}: compiling the trainer, unless it is cached.")
        task = bar.add_task(family, total=training.steps, completed=training.step)
        for won in training.run(threads):
            recent.append(won)
            bar.update(task, completed=training.step)
            if training.step % _STEPS_A_LINE == 0 or training.step == training.steps:
                done = f"step {training.step:,} of {training.steps:,}"
                console.print(f"{family}: {done}, winning {fmean(recent):.1%}")
