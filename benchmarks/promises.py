"""How often bots keep their word beside a person who signals at random.

python -m benchmarks.promises [BOT] [TURNS]
"""

import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

from fourcures import load_bot
from fourcures.launch.private_redis import private_redis
from fourcures_service.settings import Settings
from fourcures_service.wiring import connect
from tests.support import promises


def main(name: str = "planner", turns: str = "1000") -> None:
    bot, counts = load_bot(name), Counter[str]()
    with tempfile.TemporaryDirectory() as folder, private_redis(Path(folder)) as urls:
        service = connect(Settings(redis=urls.events, queue_redis=urls.queue))
        for number in count():
            events = promises.played(service, bot, f"promises {number}", epidemics=5)
            counts.update(promises.audit(events))
            if counts["turns"] >= int(turns):
                break
        service.close()
    for what, times in sorted((+counts).items()):
        print(f"{times:6} {what}")
    print(f"{sum(promises.broken(counts).values()):6} broken in all")


if __name__ == "__main__":
    main(*sys.argv[1:])
