import json

import pytest

from fourcures_engine.core.refusals import Refusal
from fourcures_engine.game import Game
from fourcures_engine.wire.views import view_to_json
from tests.support.scenarios import assert_expected, each_scenario


@each_scenario
def test_scenario(scenario):
    game = Game(**scenario["options"])
    for step in scenario["steps"]:
        if "do" in step:
            game.play(step["seat"], step["do"])
        elif "refused" in step:
            before = game.record(), game.view(0)
            with pytest.raises(Refusal) as refusal:
                game.play(step["seat"], step["refused"])
            assert str(refusal.value)
            assert (game.record(), game.view(0)) == before
        else:
            assert_expected(json.loads(json.dumps(view_to_json(game.view(0)))), step["expect"])
