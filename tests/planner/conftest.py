import pytest

from fourcures_bots.planner.bot import FastPlanner, Planner


@pytest.fixture(scope="session")
def planner():
    return Planner()


@pytest.fixture(scope="session")
def fast_planner():
    return FastPlanner()
