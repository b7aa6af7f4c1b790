"""`fourcures train`, at a tiny scale."""

import json
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.special import expit

from fourcures.cli import main
from fourcures_bots.planner.families import FAMILIES
from fourcures_bots.planner.search.effort import make_workspace
from fourcures_bots.planner.training import matches, run
from fourcures_bots.planner.training.learning import Learner, learn
from fourcures_bots.planner.training.recipes import RECIPES
from fourcures_bots.planner.training.run import Training
from fourcures_bots.planner.training.samples import GROUP
from fourcures_bots.planner.training.tuning import sweep
from fourcures_bots.planner.value.inputs import INPUTS, UNIT
from fourcures_bots.planner.value.network import Network
from fourcures_bots.planner.value.shipping import shipped
from fourcures_bots.planner.value.weights import Trained, flat
from fourcures_sim.model.state import PLAYING

TINY = 0.0001


def train(folder, *flags):
    return CliRunner().invoke(main, ["train", "--out", str(folder), "--scale", str(TINY), *flags])


def unrounded(folder, family):
    with np.load(folder / f"{family}.checkpoint") as saved:
        return [saved["score"], *saved["networks"]]


def test_training_resumes_to_the_same_weights_on_any_number_of_threads(tmp_path, monkeypatch):
    whole = train(tmp_path / "whole", "--threads", "2")
    assert whole.exit_code == 0, whole.output
    assert {file.stem for file in (tmp_path / "whole").glob("*.npz")} == set(FAMILIES)
    (tmp_path / "broken").mkdir()
    monkeypatch.setattr(run, "_SECONDS_A_CHECKPOINT", 0)
    for family in ("base", "silent"):
        file, recipe = tmp_path / "broken" / f"{family}.npz", RECIPES[family].scaled(TINY)
        # Broken off within self-play, when Adam's means must carry over.
        steps = Training(file, shipped(family), recipe, seed=0).run(threads=1)
        assert len([*islice(steps, recipe.sweeps + 1)]) == 2
        assert Training(file, shipped(family), recipe, seed=0).step == 2
        assert train(tmp_path / "broken", "--family", family, "--threads", "1").exit_code == 0
        assert Trained.read(tmp_path / "whole" / file.name).runs == Trained.read(file).runs
        first, second = (unrounded(tmp_path / name, family) for name in ("whole", "broken"))
        assert all(map(np.array_equal, first, second))
        assert not any(map(np.array_equal, first[1:], shipped(family).networks))
    other_seed = train(tmp_path / "whole", "--seed", "1")
    assert other_seed.exit_code == 1
    assert "was begun with seed 0" in other_seed.output


def test_a_family_may_start_from_another_and_keeps_its_history(tmp_path):
    assert (
        train(tmp_path, "--family", "challenges", "--start", "base", "--seed", "7").exit_code == 0
    )
    *earlier, latest = json.loads((tmp_path / "challenges.json").read_text())
    assert (earlier, latest["seed"]) == (list(shipped("base").runs), 7)
    refused = train(tmp_path, "--family", "silent", "--start", str(tmp_path / "challenges.npz"))
    assert refused.exit_code == 2 and "hands are hidden" in refused.output
    unreadable = train(tmp_path, "--start", str(tmp_path / "challenges.json"))
    assert unreadable.exit_code == 2 and "cannot read" in unreadable.output


@pytest.mark.parametrize("family", FAMILIES)
def test_the_shipped_weights_come_from_whole_runs(family):
    first, *later = shipped(family).runs
    assert first["release"] == "0.2.0"
    assert all(each["steps_done"] == each["steps"] for each in later)


def test_a_damaged_checkpoint_is_named_and_kept(tmp_path):
    (tmp_path / "base.checkpoint").write_text("not an archive")
    result = train(tmp_path)
    assert result.exit_code == 1
    assert "cannot read" in result.output
    assert (tmp_path / "base.checkpoint").read_text() == "not an archive"


def test_tuning_climbs_towards_the_best_weights_and_leaves_idle_ones():
    weights, best = np.ones(5), np.array([3, 0.5, 1, 2])
    for _ in range(4):
        weights, _ = sweep(weights, lambda tried: -np.abs(tried[:4] - best).sum())
    assert weights[:4] == pytest.approx(best, rel=0.15)
    assert weights[4] == 1


def groups_of(family, games):
    recipe = RECIPES[family]
    deals = matches.deal(games, recipe.mix, np.random.default_rng(1))
    groups = matches.play([make_workspace(recipe.effort, shipped(family))], deals)
    assert (deals["state"]["status"] != PLAYING).all()
    return groups[(groups["size"] == GROUP) & (groups["of_view"] == 0)]


def opinions(numbers, groups):
    """The network's chances, worked out by NumPy."""
    network, inputs = numbers.view(Network.dtype)[0], groups["inputs"].ravel()
    dense = np.zeros((len(inputs), INPUTS), np.float32)
    for row, each in zip(dense, inputs, strict=True):
        np.add.at(row, each["index"][: each["length"]], each["amount"][: each["length"]] / UNIT)
    wide = np.maximum(dense @ network["first"], 0)
    odds = np.maximum(wide @ network["second"] + network["second_bias"], 0) @ network["output"]
    return expit(odds).reshape(-1, GROUP)


@pytest.mark.parametrize("family", ["base", "silent"])
def test_each_plan_is_given_the_chance_of_its_own_next_turn(family):
    groups = groups_of(family, 30)
    said = opinions(shipped(family).networks[-1], groups)
    for place in range(GROUP):
        assert np.corrcoef(said[:, place], groups["chance"][:, place])[0, 1] > 0.85
    # The plans share their luck, so they differ far less than either does from what was expected.
    surprise = groups["chance"] - said
    assert np.corrcoef(surprise[:, 0], surprise[:, 1])[0, 1] > 0.6


def test_the_network_learns_the_differences_that_it_is_taught():
    groups, rng = groups_of("base", 8), np.random.default_rng(0)
    groups["chance"] = 0.5 + rng.choice([-0.1, 0.1], groups["chance"].shape)
    learner = Learner.blank()
    flat(learner.network, np.float32)[:] = shipped("base").network
    learn(learner, groups, rng.integers(len(groups), size=60_000), 1e-3)
    taught = opinions(flat(learner.network, np.float32), groups)
    assert np.abs(taught - groups["chance"]).mean() < 0.04


def test_weights_are_read_as_they_were_written(tmp_path):
    extremes = np.resize(np.float32([-30, -0.5, -0.25, 0, 0.25, 30]), len(shipped("base").network))
    replace(shipped("base"), network=extremes).write(tmp_path / "weights.npz")
    assert np.array_equal(Trained.read(tmp_path / "weights.npz").network, extremes)
