"""The players' rules against the Bio-Terrorist."""

from collections.abc import Iterator

from fourcures_engine.content.on_the_brink import commands as brink

from ..errand import Errand
from ..reasons import because
from ..team import Team
from . import weights as w

_MOST_CITIES_TO_SEARCH = 8


def errands(team: Team) -> Iterator[Errand]:
    view, rival = team.view, team.view.terrorist
    if rival is None:
        return
    seat = view.seats[rival.seat]
    worth = w.CAPTURE + w.CAPTURED_CARD * seat.hand_size
    if rival.state == "spotted":
        why = because("board.capture", city=seat.city)
        yield Errand(worth, seat.city, brink.Capture(), why, "hunt")
    elif rival.state == "hidden" and 0 < len(view.terrorist_could_be) <= _MOST_CITIES_TO_SEARCH:
        # A pawn that enters a city strikes it off the list, so none is searched twice.
        share = worth / len(view.terrorist_could_be)
        for city in (city for city in view.terrorist_could_be if city != team.here):
            yield Errand(share, city, None, because("board.search", city=city), ("hunt", city), 0)
