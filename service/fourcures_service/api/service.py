"""Routes about the service itself."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from importlib.metadata import version

from flask import Response
from prometheus_client.core import GaugeMetricFamily, Metric

from fourcures_bots.running.catalog import offered, traits
from fourcures_engine.wire.board import board_to_json
from fourcures_engine.wire.catalogue import catalogue_to_json
from fourcures_storage.clock import now
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.trips import require_writable
from fourcures_table.wire import Json

from .. import metrics
from ..store.projections.due import overdue
from ..wiring import Service
from . import examples
from .call import Call
from .entrants import public_entrants
from .routes import Reply, Routes
from .schemas import replies
from .schemas.catalogue import CatalogueSchema

routes = Routes("service", "The map, the bots on offer, and the service's health.")

_BOARD = board_to_json()
_HEALTH = {"status": "ok", "version": version("fourcures")}
_A_BOT = {"name": "random", "description": "Picks any legal command. A baseline."}


@routes.operation(
    "GET",
    "/v1/board",
    replies={200: Reply(replies.BoardSchema, "The map.", {k: v[:2] for k, v in _BOARD.items()})},
)
def get_board(call: Call) -> Json:
    """Get the map.

    It is the same for every game: 48 cities with their colors, places and links, and the
    Lab challenge's sequence cards.
    """
    return _BOARD


@routes.operation(
    "GET",
    "/v1/catalogue",
    replies={200: Reply(CatalogueSchema, "What is in the box.", examples.catalogue)},
)
def get_catalogue(call: Call) -> Json:
    """Get the catalogue.

    It lists the roles, event cards and diseases, with the numbers that the rules fix.
    """
    return catalogue_to_json()


@routes.operation(
    "GET", "/v1/bots", replies={200: Reply(replies.BotListSchema, "The bots.", {"bots": [_A_BOT]})}
)
def list_bots(call: Call) -> Json:
    """List the bots on offer.

    These are the built-in ones, and any that the operator has installed. Public entrants follow.
    """
    bots = [asdict(bot) | traits(bot.name).to_json() for bot in offered()]
    return {"bots": bots + public_entrants(call)}


@routes.operation(
    "GET",
    "/healthz",
    limited=False,
    replies={
        200: Reply(replies.HealthSchema, "Games can be played.", _HEALTH | {"version": "1.0"})
    },
    errors={503: "The store is away, loading, read-only or full."},
)
def check_health(call: Call) -> Json:
    """Check that games can be played.

    The answer is 200 while the event store takes writes; on a cluster, while every primary does.
    No limit applies.
    """
    require_writable(call.service.redis, call.service.keys)
    call.service.tokens.learn_secret()
    return _HEALTH


@routes.operation(
    "GET",
    "/metrics",
    limited=False,
    replies={200: Reply(None, "The metrics.", "fourcures_open_streams 12.0\n", "text/plain")},
)
def get_metrics(call: Call) -> Response:
    """Get the metrics, for Prometheus.

    They cover all API processes of the machine that answers. No limit applies.
    """
    text = metrics.exposition(partial(_readings, call.service))
    return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")


def _readings(service: Service) -> Iterator[Metric]:
    """A reading that cannot be taken is left out, and its server is shown as down."""
    answering = GaugeMetricFamily("fourcures_redis_up", "Whether it answers.", labels=["server"])
    depth = waited = None
    with suppress(*STORE_ERRORS):
        depth = sum(lane.line.length() for lane in service.queues.lanes)
        yield GaugeMetricFamily("fourcures_queue_depth", "Live games' jobs that wait.", depth)
    with suppress(*STORE_ERRORS):
        moment = now()
        due = [overdue(service.redis, service.keys, moment, 1, flag) for flag in (True, False)]
        at_tables, alone = ((moment - games[0][0]) / 1000 if games else 0 for games in due)
        about = "How long the person who has waited longest for a bot or a clock has waited."
        yield GaugeMetricFamily("fourcures_oldest_waiting_person_seconds", about, at_tables)
        waited = max(at_tables, alone)
        about = "How long the game that has waited longest for a bot or a clock has waited."
        yield GaugeMetricFamily("fourcures_oldest_waiting_bot_seconds", about, waited)
    answering.add_metric(["events"], waited is not None)
    answering.add_metric(["queue"], depth is not None)
    yield answering
