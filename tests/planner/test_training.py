"""`fourcures train`, at a tiny scale."""

import json
from itertools import islice

import numpy as np
import pytest
from click.testing import CliRunner

from fourcures.cli import main
from fourcures_bots.planner.search.effort import Effort, Width, make_workspace
from fourcures_bots.planner.training import matches, mixes, run
from fourcures_bots.planner.training.learning import BATCH, Learner, learn
from fourcures_bots.planner.training.run import Training
from fourcures_bots.planner.training.training_loop import untrained_network
from fourcures_bots.planner.training.tuning import first_guess, next_generation
from fourcures_bots.planner.value.weights import SHIPPED, Trained, flat

TINY = 0.0001


def train(folder, *flags):
    return CliRunner().invoke(main, ["train", "--out", str(folder), "--scale", str(TINY), *flags])


def test_training_resumes_to_the_same_weights_on_any_number_of_threads(tmp_path, monkeypatch):
    whole = train(tmp_path / "whole", "--threads", "2")
    assert whole.exit_code == 0, whole.output
    assert "Self-play, private hands" in whole.output
    (tmp_path / "broken").mkdir()
    monkeypatch.setattr(run, "_SECONDS_A_CHECKPOINT", 0)
    # Broken off within each stage of self-play, when samples and Adam's means must carry over.
    for stage in ("Self-play, open hands", "Self-play, private hands"):
        steps = Training(tmp_path / "broken", seed=0, scale=TINY, threads=1).run()
        assert len([*islice((step for step in steps if step.stage == stage), 2)]) == 2
    resumed = train(tmp_path / "broken", "--threads", "1")
    assert "Tuning the score:" in whole.output and "Tuning the score:" not in resumed.output
    first, second = (Trained.read(tmp_path / name / "weights.npz") for name in ("whole", "broken"))
    assert all(np.array_equal(getattr(first, name), getattr(second, name)) for name in vars(first))
    assert not np.array_equal(first.open_hands, first.private_hands)
    assert not np.array_equal(first.open_hands, first.critic)
    settings = json.loads((tmp_path / "whole" / "weights.json").read_text())
    assert (settings["seed"], settings["scale"]) == (0, TINY)
    assert not (tmp_path / "whole" / "samples.bin").exists()

    other_seed = train(tmp_path / "whole", "--seed", "1")
    assert other_seed.exit_code == 1
    assert "was begun with --seed 0" in other_seed.output


def test_the_shipped_weights_come_from_a_whole_run_of_todays_recipe(tmp_path):
    shipped = json.loads(SHIPPED.with_suffix(".json").read_text())
    training = Training(tmp_path, shipped["seed"], shipped["scale"], threads=1)
    assert shipped["stages"] == json.loads(json.dumps(training.recipe()))
    assert shipped["games_played"] == training.games_in_all


def test_a_damaged_checkpoint_is_named_and_kept(tmp_path):
    (tmp_path / "checkpoint.npz").write_text("not an archive")
    result = train(tmp_path)
    assert result.exit_code == 1
    assert "cannot read" in result.output
    assert (tmp_path / "checkpoint.npz").read_text() == "not an archive"


def test_tuning_climbs_towards_the_best_weights():
    rng, weights = np.random.default_rng(0), np.ones(4)
    best = np.array([3, 0.5, 1, 2])
    for _ in range(30):
        weights = next_generation(weights, 0.2, lambda tried: -np.abs(tried - best).sum(), rng)
    assert weights == pytest.approx(best, rel=0.15)


def test_the_network_learns_the_chance_that_it_is_taught():
    rng = np.random.default_rng(0)
    effort = Effort(Width(beam=(2, 1, 1), judged=(1, 1, 1), guesses=1))
    network = untrained_network(rng)

    def estimates(weights):
        """With a decay of 0, each sample but a game's last holds the next one's estimate."""
        deals = matches.deal(30, mixes.FIRST_GAMES, np.random.default_rng(1))
        return matches.play([make_workspace(effort, first_guess(), weights)], deals, 0.0)

    samples = estimates(network)
    assert np.median(samples["chance"]) == pytest.approx(0.5, abs=0.1)
    samples["chance"] = 0.9
    learner = Learner.blank()
    flat(learner.network, np.float32)[:] = network
    learn(learner, samples, rng.integers(len(samples), size=100 * BATCH), 1e-3)
    taught = estimates(flat(learner.network, np.float32))
    assert np.median(taught["chance"]) == pytest.approx(0.9, abs=0.04)
