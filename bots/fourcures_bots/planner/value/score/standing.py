"""The score's part that does not depend on where the pawns stand, so that most nodes share it."""

import numpy as np

from fourcures_sim.native.records import Record, Row, array, kept_as
from fourcures_sim.tables import CITIES

ANYWHERE = -1
MOST_MEETINGS = 24


class Meeting(Record):
    """A way for a color's best hand to gain a card."""

    color: int = kept_as(np.int8)
    taker: int = kept_as(np.int8)
    giver: int = kept_as(np.int8)  # NOBODY for the discard pile
    city: int = kept_as(np.int8)  # or ANYWHERE
    worth: float = kept_as(np.float32)  # when both are there


class Standing(Record):
    points: float
    sets: int  # the seats that hold a cure's cards
    wanted: int  # the cards of colors that the active seat is near to curing
    spare: int  # its cards of those that it is not about to cure
    lab_work: int  # the actions that the active seat could take at a station
    sources: int  # the cities with cubes that the lab wants
    meeting_count: int
    meetings: Row[Meeting] = array(Meeting, MOST_MEETINGS)  # color by color
    risk: Row[float] = array(np.float32, CITIES)
