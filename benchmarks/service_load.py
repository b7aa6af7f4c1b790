"""A load generator light enough to share two cores with the service: it parses next to nothing."""

import re
import selectors
import socket
import time
import uuid
from collections import deque
from dataclasses import dataclass, field

_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)
_VERSION = re.compile(rb'"version":(\d+)')
_EVENT_ID = re.compile(rb"\nid: ?(\d+)\n")


@dataclass(eq=False)
class Seated:
    """A game whose seats are all ours, and the moves that its seed is known to allow."""

    id: str
    tokens: list[str]
    moves: list[tuple[int, bytes]]
    version: int = 0
    played: int = 0
    caused: dict[int, float] = field(default_factory=dict)
    """For each event, when its command was sent."""
    seen: dict[int, float] = field(default_factory=dict)
    """For each event, when its watcher had it."""

    def next_request(self) -> bytes:
        seat, body = self.moves[self.played]
        head = (
            f"POST /v1/games/{self.id}/commands HTTP/1.1\r\nHost: bench\r\n"
            f"Authorization: Bearer {self.tokens[seat]}\r\nIdempotency-Key: {uuid.uuid4()}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        return head.encode() + body


@dataclass
class Round:
    seconds: float = 0.0
    latencies: list[tuple[float, float]] = field(default_factory=list)
    """For each command, how far into its game it was (0 to 1), and the seconds that it took."""

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds


@dataclass
class _Flight:
    game: Seated
    sent_at: float
    reply: bytes = b""


class Load:
    """Plays `games` over kept connections: each to its end, or with `in_turn` a move of each."""

    def __init__(self, port: int, games: list[Seated], connections: int, in_turn: bool = False):
        self.games = deque(games)
        self._port, self._in_turn = port, in_turn
        self._selector = selectors.DefaultSelector()
        self._idle = [self._connect() for _ in range(connections)]
        self._flights: dict[socket.socket, _Flight] = {}

    def watch(self, game: Seated) -> None:
        """Opens a spectator's stream, and waits for its first bytes."""
        stream = self._connect(game)
        stream.sendall(f"GET /v1/games/{game.id}/stream HTTP/1.1\r\nHost: bench\r\n\r\n".encode())
        if not (start := stream.recv(1 << 16)).startswith(b"HTTP/1.1 200"):
            raise RuntimeError(start.decode())

    def run(self, seconds: float, rate: float = float("inf")) -> Round:
        """Sends as fast as replies come, or at a rate; then a late start counts as latency."""
        self._receive(0, Round())  # Replaces connections that idled past the keep-alive.
        result, started, sent = Round(), time.perf_counter(), 0
        while (now := time.perf_counter()) < started + seconds or self._flights:
            wait = 0.01
            while self._idle and self.games and now < started + seconds:
                due = started + sent / rate
                if due > now:
                    wait = due - now
                    break
                self._send(now if rate == float("inf") else due)
                sent += 1
            if not self.games and not self._flights:
                break
            self._receive(wait, result)
        result.seconds = time.perf_counter() - started
        return result

    def drain(self, seconds: float) -> None:
        """Reads the streams without sending."""
        until = time.perf_counter() + seconds
        while time.perf_counter() < until:
            self._receive(0.01, Round())

    def close(self) -> None:
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()
        self._selector.close()

    def _connect(self, watched: Seated | None = None) -> socket.socket:
        connection = socket.create_connection(("127.0.0.1", self._port))
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._selector.register(connection, selectors.EVENT_READ, watched)
        return connection

    def _send(self, at: float) -> None:
        connection, game = self._idle.pop(), self.games.popleft()
        self._flights[connection] = _Flight(game, at)
        connection.sendall(game.next_request())

    def _receive(self, wait: float, result: Round) -> None:
        for key, _ in self._selector.select(wait):
            connection, data = key.fileobj, key.fileobj.recv(1 << 16)
            if key.data:
                key.data.seen |= dict.fromkeys(
                    map(int, _EVENT_ID.findall(data)), time.perf_counter()
                )
                if not data:
                    self._selector.unregister(connection)
                    connection.close()
            elif data:
                self._take_reply(connection, data, result)
            elif connection in self._flights:
                raise ConnectionError("the server hung up on a command")
            else:
                self._selector.unregister(connection)
                connection.close()
                self._idle[self._idle.index(connection)] = self._connect()

    def _take_reply(self, connection: socket.socket, data: bytes, result: Round) -> None:
        flight = self._flights[connection]
        flight.reply += data
        head, whole_head, body = flight.reply.partition(b"\r\n\r\n")
        if not whole_head or len(body) < int(_LENGTH.search(head)[1]):
            return
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(flight.reply.decode())
        game, version = flight.game, int(_VERSION.search(body)[1])
        result.latencies.append(
            (game.played / len(game.moves), time.perf_counter() - flight.sent_at)
        )
        game.caused |= dict.fromkeys(range(game.version + 1, version + 1), flight.sent_at)
        game.version, game.played = version, game.played + 1
        if game.played < len(game.moves):
            (self.games.append if self._in_turn else self.games.appendleft)(game)
        del self._flights[connection]
        self._idle.append(connection)
