"""Waiting for something to come true, however slow the machine."""

import time


def wait_until(condition, what, seconds=180.0):
    """Polls until `condition()` is truthy, and returns that value."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds:g} s for {what}")
        time.sleep(0.02)
    return result
