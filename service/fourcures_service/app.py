"""The Flask app."""

import threading
import time
from typing import Any

import gevent
from flask import Flask
from gevent.monkey import is_module_patched

from . import logs, web
from .api.call import Backend
from .api.contract import add_docs, add_routes
from .api.gateway import Gateway
from .api.lean_flask import LeanFlask
from .api.problems import handle_errors
from .api.routes import BACKEND
from .limits.clients import Clients
from .limits.counters import Counters
from .limits.guard import Guard
from .live.hub import Hub
from .settings import Settings
from .store.shared_trips import share_trips
from .wiring import connect

_WATCH_SECONDS = 0.1


def create_app(settings: Settings | None = None) -> Flask:
    """By default the settings come from the environment. It starts even while Redis is away."""
    settings = settings or Settings.from_environment()
    logs.configure(settings.log_level)
    service = connect(settings)
    guard = Guard(settings, Counters(service.queues.dispensable, service.keys))
    hub = Hub(service.redis, service.keys, service.tables)
    service.tables.on_append = hub.hand_over
    service.uptime.start_beating()
    if is_module_patched("socket"):
        share_trips(service.log)
        logs.soon = gevent.spawn_raw
    app = LeanFlask(__name__, static_folder=None)
    # No redirects: a client that follows one may drop its token or its body.
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    app.extensions[BACKEND] = Backend(service, guard, hub)
    add_docs(app, add_routes(app), settings.root_path)
    app.register_blueprint(web.blueprint)
    handle_errors(app)
    gateway = Gateway(app.wsgi_app, Clients(settings.trusted_proxies), settings.root_path)
    app.wsgi_app = gateway  # type: ignore[method-assign]
    return app


def close_app(app: Flask) -> None:
    backend: Backend = app.extensions[BACKEND]
    backend.hub.close()
    backend.service.close()


def post_worker_init(worker: Any) -> None:
    """gunicorn's hook. Once the worker is told to stop, streams and long polls end at once."""
    backend: Backend = worker.wsgi.extensions[BACKEND]

    def end_waiting() -> None:
        while worker.alive:
            time.sleep(_WATCH_SECONDS)
        backend.hub.close()

    threading.Thread(target=end_waiting, daemon=True).start()
