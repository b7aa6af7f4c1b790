"""Small games in which seat 0 is to move."""

DRIVE = {"type": "drive", "to": "chicago"}


def position(first_hand=("paris",), second_hand=("lima",), **more):
    seats = [
        {"role": "scientist", "hand": list(first_hand)},
        {"role": "medic", "hand": list(second_hand)},
    ]
    return {
        "seats": seats,
        "player_deck": ["osaka", "riyadh", "milan", "delhi", "..."],
        "epidemics_left": 0,
        **more,
    }


PLAIN = {"position": position(), "seed": "plain", "event_cards": []}
