"""Requests that outlast a lost connection."""

import sys
import time
import uuid

import httpx
from client.models import Problem


def call(operation, *path, **arguments):
    """Sends a request until it is answered. With an idempotency key, that is always safe."""
    for _ in range(60):
        try:
            reply = operation.sync_detailed(*path, **arguments)
            if reply.status_code not in (429, 503):
                break
        except httpx.TransportError:
            pass
        time.sleep(0.5)
    else:
        sys.exit("the service is away")
    if isinstance(reply.parsed, Problem) and reply.parsed.code != "stale_version":
        sys.exit(reply.parsed.detail)
    return reply.parsed


def post(operation, *path, **arguments):
    return call(operation, *path, idempotency_key=str(uuid.uuid4()), **arguments)
