from fourcures import Game, commands
from fourcures_bots.running.catalog import load_named
from fourcures_engine.game import make_move
from fourcures_engine.messages.narration import sentence, template_key
from fourcures_engine.wire.events import event_to_json
from tests.support.playing import Playing

PLAYERS = ["Ada", "{Bo}", "Cy", "Di"]


def told(events, viewer=None):
    sentences = (sentence(event_to_json(event, viewer), PLAYERS) for event in events)
    return [text for text in sentences if text]


def test_a_chain_of_outbreaks_and_what_a_role_prevented():
    position = {
        "seats": [{"role": "medic"}, {"role": "quarantine_specialist", "city": "bogota"}],
        "cubes": {"santiago": {"yellow": 3}, "osaka": {"red": 3}, "tokyo": {"red": 3}},
        "player_deck": ["sao_paulo", "paris", "..."],
        "epidemics_left": 0,
        "infection_deck": ["santiago", "osaka", "..."],
    }
    events = make_move(Game(seed="1", position=position), 0, commands.EndActions())
    assert told(events) == [
        "Ada takes no more actions.",
        "Ada draws Paris, São Paulo.",
        "Infection card: Santiago.",
        "Outbreak 1: yellow breaks out of Santiago!",
        "The Quarantine Specialist keeps yellow out of Lima.",
        "Infection card: Osaka.",
        "Outbreak 2: red breaks out of Osaka!",
        "Taipei gets 1 red cube.",
        "Outbreak 3: Osaka sets off Tokyo in a chain reaction!",
        "San Francisco gets 1 red cube.",
        "Seoul gets 1 red cube.",
        "Shanghai gets 1 red cube.",
        "Turn 2: {Bo}",
    ]


def test_a_private_draw_is_told_only_to_its_seat():
    seats = [{"role": "medic"}, {"role": "scientist"}]
    position = {"seats": seats, "player_deck": ["lima", "epidemic", "..."], "epidemics_left": 0}
    events = make_move(Game(hands="private", position=position), 0, commands.EndActions())
    assert told(events, viewer=0)[1] == "Ada draws Lima."
    assert told(events, viewer=1)[1] == "Ada draws 1 card."


def test_only_bookkeeping_goes_untold():
    untold = set()
    for seed in range(12):
        team = [load_named("random" if seed % 3 else "heuristic")] * 4
        for events in Playing(Game(seed=seed, seats=4), team):
            wire = [event_to_json(event, None) for event in events]
            untold |= {template_key(event) for event in wire if not sentence(event, PLAYERS)}
    assert {key for key in untold if not key.startswith("move_made.")} <= {
        *("phase_changed", "action_spent", "actions_ended", "window_passed"),
        "cards_drawn.only_epidemics",
    }


def test_chat_is_never_taken_for_an_id():
    assert "sao_paulo" in sentence({"type": "chat_said", "seat": 0, "text": "sao_paulo"}, PLAYERS)


def test_a_count_takes_its_language_s_plural():
    def drawn(count):
        event = {"type": "cards_drawn", "seat": 0, "cards": None, "count": count}
        return sentence(event, PLAYERS, "ru").replace(str(count), "N")

    assert drawn(1) == drawn(21) != drawn(2)
