"""Commands with 1,000 open streams and with none, and how soon events reach their watchers."""

import contextlib

import click

from benchmarks import service_rig as rig
from benchmarks.service_load import Load, Seated

STREAMS = 1000


def contender(stack: contextlib.ExitStack, name: str, watched: str) -> rig.Contender:
    """A service of its own with 1,000 games in play, which get a move each in turn."""
    service = stack.enter_context(rig.serving())
    games = rig.seat_games(service.url, STREAMS)
    load = Load(service.port, games, rig.CONNECTIONS, in_turn=True)
    stack.callback(load.close)
    if watched != "none":
        for game in games if watched == "played" else rig.seat_games(service.url, STREAMS):
            load.watch(game)
        load.drain(1)
    return rig.Contender(name, load, rig.server_side(service))


def delays(load: Load, rate: float, seconds: float) -> list[float]:
    """From when a command was due to be sent to when a watcher had each of its events."""
    games: list[Seated] = list(load.games)
    load.drain(1)
    for game in games:
        game.caused.clear()
    load.run(seconds, rate)
    load.drain(2)
    never = float("inf")
    return [game.seen.get(n, never) - sent for game in games for n, sent in game.caused.items()]


@click.command(help=__doc__)
@click.option("--rounds", default=12, show_default=True)
def main(rounds: int) -> None:
    with contextlib.ExitStack() as stack:
        none = contender(stack, "No streams", "none")
        idle = contender(stack, "1,000 streams on other games", "others")
        busy = contender(stack, "1,000 streams, one on each game played", "played")
        rig.take_turns([none, idle, busy], rounds, seconds=1)
        waits = delays(busy.load, busy.rate / 2, seconds=15)
        memory = max(process.memory_info().rss for process in busy.processes[:-1])
    for each in (idle, busy):
        print(f"{each.name}: {rig.ratio(each, none):.0%} of none (target: above 80%)")
    median, slowest = (1000 * rig.percentile(waits, share) for share in (0.5, 0.99))
    print(
        f"At {busy.rate / 2:,.0f} commands/s, of {len(waits):,} events half reach their watcher "
        f"within {median:.1f} ms and 99% within {slowest:.1f} ms (target: 100 ms)"
    )
    print(f"The API process holds {memory / 1e6:.0f} MB (target: under 150 MB)")


if __name__ == "__main__":
    main()
