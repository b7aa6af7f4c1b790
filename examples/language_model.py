"""Plays a seat with any function from a prompt to an answer, such as a language model.

    python examples/language_model.py http://127.0.0.1:8000/games/ID COMMAND...

COMMAND reads a prompt on its standard input and prints the answer. The model gets only the rules,
the view and its news as text, and the reason when a dry run refuses its answer.
"""

import json
import subprocess
import sys
from collections.abc import Callable

from fourcures import ApiError, Client, commands

ASK = 'Answer with a JSON list of commands to send now, like [{"type": "drive", "to": "paris"}].'
ATTEMPTS = 3


def play(link: str, model: Callable[[str], str]) -> str:
    """Takes an open seat, plays it to the end, and gives the game's status."""
    with Client(link.partition("/games/")[0]) as client:
        game = client.join(link, name="Model")
        rules = client.rules(expansions=bool(game.view().options.expansions))
        for view in game.decisions():
            prompt = f"{rules}\n{game.text()}\n{ASK}"
            for _ in range(ATTEMPTS):
                answer = model(prompt)
                try:
                    turn = json.loads(answer[answer.find("[") : answer.rfind("]") + 1])
                    game.play_turn(turn, dry_run=True)
                    break
                except (ValueError, TypeError, ApiError) as error:
                    prompt += f"\n{answer}\nThat was refused: {error}\n{ASK}"
            else:
                turn = [commands.EndActions() if view.phase == "actions" else view.legal[0]]
            try:
                game.play_turn(turn, expected_version=view.version)
            except ApiError as error:
                if error.status != 409:  # Else somebody was quicker, and a new view follows.
                    raise
        return game.view().status


def ask_program(prompt: str) -> str:
    return subprocess.run(
        sys.argv[2:], input=prompt, capture_output=True, text=True, check=True
    ).stdout


if __name__ == "__main__":
    print(play(sys.argv[1], ask_program))
