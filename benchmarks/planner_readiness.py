"""How soon a planner is ready, cold and cached, and the memory of a worker that holds all three.

Run: python -m benchmarks.planner_readiness
"""

import json
import os
import subprocess
import sys
import tempfile

from benchmarks.yardstick import yardstick

COLD_SECONDS, CACHED_SECONDS, WORKER_MEGABYTES = 60, 3, 400
_WORKER = """
import json, resource, time
import fourcures_workers.worker
from fourcures_bots.running.catalog import load_named
from fourcures_bots.playing import play

started = time.process_time()
bots = [load_named("planner")]
seconds = time.process_time() - started
bots += [load_named("planner-fast"), load_named("planner-deep")]
for hands in ("open", "private"):
    play(bots, seed="readiness", hands=hands)
print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024]))
"""


def start_worker(cache: str) -> tuple[float, float]:
    """The seconds of CPU until the planner is ready, and the process's peak megabytes."""
    environment = os.environ | {"FOURCURES_CACHE": cache}
    output = subprocess.check_output([sys.executable, "-c", _WORKER], env=environment)
    seconds, megabytes = json.loads(output)
    return seconds, megabytes


def main() -> None:
    unit, over_limit = yardstick(), False
    with tempfile.TemporaryDirectory() as cache:
        for name, limit in (("cold", COLD_SECONDS), ("cached", CACHED_SECONDS)):
            seconds, megabytes = start_worker(cache)
            print(
                f"{name}: {seconds:.1f} s of CPU, or {seconds / unit:.0f} Y (limit {limit} s);"
                f" peak {megabytes:.0f} MB"
            )
            over_limit |= seconds > limit
    # A worker leaves compiling to a process of its own, so its memory is that of the cached start.
    print(f"A worker's limit is {WORKER_MEGABYTES} MB")
    raise SystemExit(over_limit or megabytes > WORKER_MEGABYTES)


if __name__ == "__main__":
    main()
