"""Finds the clients that have gone. Only a second write would tell, and a long poll makes none."""

import select
import socket
from collections.abc import Iterable, Iterator

from gevent.monkey import get_original

from .watcher import Watcher

# One system call for all connections; gevent's own would set up a watcher for each.
_poll = get_original("select", "poll")


def hung_up(watchers: Iterable[Watcher]) -> Iterator[Watcher]:
    connected = {w.connection.fileno(): (w, w.connection) for w in watchers if w.connection}
    connected.pop(-1, None)
    poller = _poll()
    for descriptor in connected:
        poller.register(descriptor, select.POLLIN)
    for descriptor, _ in poller.poll(0):
        watcher, connection = connected[descriptor]
        if _is_closed(connection):
            yield watcher


def _is_closed(readable: socket.socket) -> bool:
    try:
        return readable.recv(1, socket.MSG_PEEK) == b""
    except ValueError:  # TLS cannot peek.
        return False
    except OSError:
        return True
