"""What one client can cost the others: by refusals, by stalled streams and by many bots' games."""

import json
import socket
import time
from contextlib import ExitStack

import click
import requests

import fourcures
from benchmarks import service_rig as rig
from benchmarks.service_bots import answer_times
from tests.support.crowd import Caller
from tests.support.services import Service


def bad_requests(game: str) -> dict[str, tuple[str, object]]:
    """Each is about as large as its route allows."""
    record = fourcures.play(["heuristic"] * 4, seed="benchmark-2").record()
    drive = {"seat": 0, "command": {"type": "drive", "to": "miami"}}
    misspelt = [{"seat": 0, "command": {"type": "drive", "to": f"miam{n}"}} for n in range(12_000)]
    say = {"seat": 0, "command": {"type": "say", "kind": "collecting", "color": "red"}}
    unknown = {f"epidemic{n}": 0 for n in range(3_000)}
    names = [f"bot{n}" for n in range(2_000)]

    def teams(*teams: str, **options: object) -> tuple[str, object]:
        return "/v1/tournaments", {"teams": teams, "games": 2, **options}

    return {
        "12,000 misspelt cities": ("/v1/records", record | {"moves": misspelt}),
        "12,000 moves, the last malformed": (
            "/v1/records",
            record | {"moves": [drive] * 12_000 + [1]},
        ),
        "12,000 well-formed, illegal moves": ("/v1/records", record | {"moves": [drive] * 12_000}),
        "12,000 moves by as many stand-ins": (
            "/v1/records",
            record | {"moves": [drive | {"by": str(n)} for n in range(12_000)]},
        ),
        "500 signals, a whole game and one more move": (
            "/v1/records",
            record | {"moves": [*[say] * 500, *record["moves"], drive]},
        ),
        "A whole game and one more move": (
            "/v1/records",
            record | {"moves": [*record["moves"], drive]},
        ),
        "9,000 signals, then an illegal move": (
            "/v1/records",
            record | {"moves": [*[say] * 9_000, record["moves"][-1]]},
        ),
        "A record of 70,000 unknown fields": (
            "/v1/records",
            dict.fromkeys(map(str, range(70_000)), 0),
        ),
        "A record of 300,000 empty lists": ("/v1/records", record | {"moves": [[]] * 300_000}),
        "A megabyte that is not JSON": ("/v1/records", b"[" + b"1," * 500_000),
        "A megabyte of huge numbers": ("/v1/records", record | {"moves": [10**4000] * 250}),
        "A megabyte of brackets": ("/v1/records", b"[" * 1_000_000),
        "3,000 unknown options": ("/v1/games", unknown),
        "A position with 3,000 unknown cities": ("/v1/games", {"position": {"cubes": unknown}}),
        "Cross-play of 2,000 names": teams("+".join(names), cross_play=True),
        "Cross-play of 64 unknown teams": teams(*names[:64], cross_play=True),
        "A team with an unclosed quote": teams("exec:'" + "a+" * 2_000),
        "A sweep of a million teams": teams(
            f"planner({', '.join(f'{c}=0|1|2|3' for c in 'abcdefghij')})"
        ),
        "A command of 3,000 unknown fields": (f"{game}/commands", {"type": "drive"} | unknown),
        "A command with a long city": (f"{game}/commands", {"type": "drive", "to": "a" * 60_000}),
        "A turn of 1,500 misspelt cities": (
            f"{game}/turns",
            {"commands": [m["command"] for m in misspelt[:1_500]]},
        ),
    }


def report_refusals(call: Caller, service: Service) -> None:
    game = f"/v1/games/{call('POST', '/v1/games', {})['id']}"
    headers = {"Authorization": f"Bearer {call('POST', f'{game}/seats', {})['token']}"}
    api, costs = service.processes("api"), {}
    for name, (path, body) in bad_requests(game).items():
        sent = body if isinstance(body, bytes) else json.dumps(body, separators=(",", ":"))
        before = rig.cpu_seconds(api)
        statuses = {
            requests.post(service.url + path, sent, headers=headers).status_code for _ in range(5)
        }
        costs[name] = (rig.cpu_seconds(api) - before) / 5
        print(f"{costs[name] * 1000:5.0f} ms of CPU  {statuses}  {name}")
    print(f"The costliest refusal takes {max(costs.values()) * 1000:.0f} ms (target: under 100 ms)")


def report_long_log(call: Caller, service: Service) -> None:
    created = call("POST", "/v1/games", {})
    game, (api,) = f"/v1/games/{created['id']}", service.processes("api")
    for _ in range(2_000):
        call("POST", f"{game}/chat", {"text": "🦠" * 2_000}, created["host_token"])
    memory, before = api.memory_info().rss, rig.cpu_seconds([api])
    for _ in range(200):
        call("GET", f"{game}/events?limit=1")
    page = (rig.cpu_seconds([api]) - before) / 200
    with ExitStack() as stack:
        for _ in range(12):
            stream = stack.enter_context(socket.create_connection(("127.0.0.1", service.port)))
            stream.sendall(f"GET {game}/stream HTTP/1.1\r\nHost: bench\r\n\r\n".encode())
        for _ in range(100):
            call("POST", f"{game}/chat", {"text": "🦠" * 2_000}, created["host_token"])
        time.sleep(2)
        held = (api.memory_info().rss - memory) / 1e6
    print(
        f"With 16 MB of chat, a page of one event takes {page * 1000:.1f} ms of CPU, and twelve "
        f"stalled streams hold {held:.1f} MB"
    )


def report_crowd(call: Caller, count: int) -> None:
    def in_play() -> int:
        metrics = requests.get(f"{call.urls[0]}/metrics").text
        return int(float(metrics.partition("\nfourcures_queue_depth ")[2].split()[0]))

    times, fewest = [], count
    for seed in range(15):
        for _ in range(count + 50 - in_play()):
            call("POST", "/v1/games", {"seats": [{"bot": "heuristic"}] * 4})
        times += answer_times(call, seed)
        fewest = min(fewest, in_play())
    median, slow = (rig.percentile(times, share) for share in (0.5, 0.95))
    print(
        f"With at least {fewest:,} games of bots alone in line, a person's bot answers within "
        f"{median:.2f} s at the median, {slow:.2f} s in 95% (target: 1 s) and {max(times):.2f} s "
        f"in all of {len(times)} turns"
    )


@click.command(help=__doc__)
@click.option("--crowd", default=1_000, show_default=True, help="Games of bots alone; 0 skips.")
def main(crowd: int) -> None:
    with rig.serving() as service, Caller(service.url) as call:
        report_refusals(call, service)
        report_long_log(call, service)
        if crowd:
            report_crowd(call, crowd)


if __name__ == "__main__":
    main()
