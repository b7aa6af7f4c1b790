"""The tables that compiled code indexes, as NumPy arrays."""

import numpy as np

from .. import tables
from ..native.records import Grid, Row
from .heaps import heap_of

INFECTION_RATES: Row[int] = np.array(tables.INFECTION_RATES)
CARDS_TO_CURE: Row[int] = np.array(tables.CARDS_TO_CURE)
NEIGHBORS: Row[int] = np.array(tables.NEIGHBOR_MASKS)
COLOR_OF: Row[int] = np.array(tables.CITY_COLORS)
CITIES_OF: Row[int] = np.array(tables.COLOR_MASKS)
DRIVES: Grid[int] = np.array(tables.DISTANCES, np.int8)
DRIVES_AS_LANES: Grid[float] = np.array(tables.DISTANCES, np.float32)
HAND_LIMITS: Row[int] = np.array(tables.HAND_LIMITS)
ACTIONS: Row[int] = np.array(tables.ACTIONS)
POPULATIONS: Row[int] = np.array(tables.POPULATIONS)
LASTING_CARDS: Row[int] = np.array(tables.LASTING_CARDS)
FLIGHT_RANGES: Row[int] = np.array(tables.FLIGHT_RANGES)
ROUTES: Row[int] = np.array(tables.ROUTES)
SEQUENCE_COLORS: Row[int] = np.array(tables.SEQUENCE_COLORS)
SEQUENCE_SPOTS: Row[int] = np.array([heap_of(spots) for spots in tables.SEQUENCE_SPOTS])
