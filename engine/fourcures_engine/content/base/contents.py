"""All that the base game brings."""

from ...core.board import COLORS
from ...core.events import CORE_EVENTS
from ...rules import actions, consent, cure, hands, movement, steps, talk
from ...rules.content import Content, ContentSet, Disease
from . import event_cards as cards
from .forecast import Forecast
from .manual_draws import Draws
from .roles import ROLES


class _Turn(Content):
    """What every seat has, whatever its role."""

    events = CORE_EVENTS
    new_phases = (
        *(steps.Actions(), steps.BeforeDraw(), steps.BeforeIntensify(), steps.BetweenEpidemics()),
        *(steps.BeforeInfection(), hands.OverTheLimit(), consent.Consent()),
    )
    rules = (
        *(movement.Travel(), actions.BuildStation(), actions.Treat(), actions.HandOver()),
        *(cure.Cure(), steps.EndActions(), hands.Discard(), steps.Pass()),
        *(consent.Accept(), consent.Decline(), talk.ShowHand(), talk.Say(), talk.Withdraw()),
    )


BASE_GAME = ContentSet(
    None,
    roles=ROLES,
    event_cards=(
        *(cards.Airlift(), Forecast(), cards.GovernmentGrant()),
        *(cards.OneQuietNight(), cards.ResilientPopulation()),
    ),
    diseases=tuple(map(Disease, COLORS)),
    always=(_Turn(), Draws()),
)
BASE_ROLES = tuple(role.id for role in BASE_GAME.roles)
BASE_EVENT_CARDS = tuple(card.id for card in BASE_GAME.event_cards)
