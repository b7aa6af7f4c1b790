"""The socket that the API listens on."""

import contextlib
import errno
import http.client
import ipaddress
import resource
import socket

from .errors import LaunchError

_BACKLOG = 2048
_OPEN_FILES = (65_536, 10_240)  # The second is the most that macOS grants.


def listen(host: str, port: int) -> socket.socket:
    try:
        addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise LaunchError(f"--host {host!r} is neither an address nor a known name") from error
    family, *_, address = min(addresses, key=lambda found: found[0] != socket.AF_INET)
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=both)
    except OSError as error:
        causes = {
            errno.EADDRINUSE: "it is in use. Stop what uses it, or choose another with --port",
            errno.EACCES: "permission denied. Choose one above 1023 with --port",
            errno.EADDRNOTAVAIL: "that is not an address of this machine. Check --host",
        }
        cause = causes.get(error.errno or 0, error.strerror)
        raise LaunchError(f"cannot listen on port {port} of {host}: {cause}.") from error


def local_address(listener: socket.socket) -> tuple[str, int]:
    """Where this machine reaches the listener."""
    host, port = listener.getsockname()[:2]
    return "127.0.0.1" if ipaddress.ip_address(host).is_unspecified else host, port


def local_url(listener: socket.socket) -> str:
    host, port = local_address(listener)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def health(listener: socket.socket) -> int | None:
    """The status that /healthz answers with, if any."""
    connection = http.client.HTTPConnection(*local_address(listener), timeout=5)
    with contextlib.closing(connection), contextlib.suppress(OSError, http.client.HTTPException):
        connection.request("GET", "/healthz")
        return connection.getresponse().status
    return None


def allow_many_connections() -> None:
    """Raises the limit on open files, often 1,024, for this process and its children."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _OPEN_FILES:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with contextlib.suppress(ValueError, OSError):
            if limit > soft >= 0:
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return
