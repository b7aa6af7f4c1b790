from fourcures import Game, commands


def test_the_rate_is_no_longer_triggered_in_the_cdcs_step():
    position = {
        "seats": [{"role": "scientist", "hand": ["one_quiet_night"]}],
        "player_deck": ["lima", "miami", "essen", "milan", "tokyo", "osaka", "cairo"],
        "infection_deck": ["paris", "london", "..."],
        "virulent": {"strain": "blue"},
    }
    variant = {"expansions": ["on_the_brink", "in_the_lab"], "challenges": ["virulent_strain"]}
    game = Game(position=position, mode="solo", seed="1", **variant)
    game.play(0, commands.EndActions())
    seen = []
    while (view := game.view(0)).phase != "cdc":
        seen.append(view.virulent.rate_triggered)
        game.play(0, commands.Pass())
    assert (seen[-1], view.virulent.rate_triggered) == (True, False)
