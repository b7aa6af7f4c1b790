"""Waiting for something to come true, however slow the machine."""

import time


def wait_until(condition, what, seconds=180.0, pause=0.02):
    """Polls until `condition()` is truthy, and returns that value.

    A costly question needs a longer `pause`, or asking starves the work that is waited for.
    """
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds:g} s for {what}")
        time.sleep(pause)
    return result
