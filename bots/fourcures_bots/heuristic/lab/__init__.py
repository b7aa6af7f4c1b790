"""In the Lab: its roles and event cards, research, and the solo game's CDC."""

from ..playbook import Playbook
from . import cdc, event_cards, research, roles, sequencing
from .team import LabTeam

__all__ = ["PLAYBOOK"]

PLAYBOOK = Playbook(
    LabTeam,
    rules=(roles.send_errands, research.errands, cdc.errands),
    treatments=(research.with_sample, roles.if_resistant, roles.from_afar),
    tactics=event_cards.TACTICS,
    answers={"lab_bonus": research.bonus, "sequence": sequencing.place, "cdc": cdc.move},
)
