from tests.support.scenarios import assert_expected, each_scenario


@each_scenario
def test_scenario(api, scenario):
    game = api.game(**scenario["options"])
    for step in scenario["steps"]:
        if "do" in step:
            game.command(step["seat"], step["do"]).ok(200)
        elif "refused" in step:
            before = game.view(0)
            problem = game.command(step["seat"], step["refused"]).refused(409)
            assert problem["version"] == before["version"]
            assert game.view(0) == before
        else:
            assert_expected(game.view(0), step["expect"])
