"""Y, the unit that makes speeds comparable between machines."""

import time


def yardstick(repeats: int = 7) -> float:
    """The seconds of CPU that `sum(i*i for i in range(1000000))` takes, at best."""
    times = []
    for _ in range(repeats):
        started = time.process_time()
        sum(i * i for i in range(1000000))
        times.append(time.process_time() - started)
    return min(times)
