"""All that In the Lab brings."""

from ...rules.content import ContentSet
from .event_cards import ImprovedSanitation, InfectionZoneBan, SequencingBreakthrough
from .lab.challenge import LabChallenge
from .roles import ROLES
from .solo.mode import Solo
from .virulent_cards import HighlyContagious, ResistantToTreatment
from .worldwide_panic import WorldwidePanic

IN_THE_LAB = ContentSet(
    "in_the_lab",
    roles=ROLES,
    event_cards=(ImprovedSanitation(), InfectionZoneBan(), SequencingBreakthrough()),
    # The Lab comes last: it has the last word on what a purple cure needs.
    challenges=(WorldwidePanic(), LabChallenge()),
    modes=(Solo(),),
    always=(HighlyContagious(), ResistantToTreatment()),
    needs=("on_the_brink",),
)
