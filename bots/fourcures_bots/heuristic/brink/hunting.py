"""The players' rules against the Bio-Terrorist."""

from collections.abc import Iterator

from fourcures_engine.content.on_the_brink import commands as brink

from ..errand import Errand
from ..reasons import because
from ..team import Team
from . import weights as w


def errands(team: Team) -> Iterator[Errand]:
    view, rival = team.view, team.view.terrorist
    if rival is None:
        return
    seat = view.seats[rival.seat]
    if rival.state == "spotted":
        worth = w.CAPTURE + w.CAPTURED_CARD * seat.hand_size
        why = because("board.capture", city=seat.city)
        yield Errand(worth, seat.city, brink.Capture(), why, "hunt")
    elif rival.state == "hidden" and rival.sightings:
        last = rival.sightings[-1]
        if view.turn - last.turn <= 1:
            why = because("board.search", city=last.city)
            yield Errand(w.SIGHTING, last.city, None, why, "hunt", 0, ends_turn=True)
