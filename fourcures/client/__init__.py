"""The HTTP API, for Python programs."""

from .remote_game import RemoteGame
from .service import Client
from .transport import ApiError
from .views import TableView

__all__ = ["ApiError", "Client", "RemoteGame", "TableView"]
