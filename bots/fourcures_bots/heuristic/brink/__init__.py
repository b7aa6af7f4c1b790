"""On the Brink: its roles, event cards and challenges."""

from ..playbook import Playbook
from . import event_cards, hunting, purple, roles
from .team import BrinkTeam
from .terrorist import is_terrorist, terrorist_move

__all__ = ["PLAYBOOK", "is_terrorist", "terrorist_move"]

PLAYBOOK = Playbook(
    BrinkTeam,
    rules=(roles.card_errands, purple.cure_errands, hunting.errands),
    treatments=(roles.on_arrival, roles.as_sample),
    free_moves=(roles.return_samples,),
    tactics=event_cards.TACTICS,
    answers={"mutation_order": purple.first_mutation},
)
