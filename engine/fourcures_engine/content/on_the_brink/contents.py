"""All that On the Brink brings."""

from ...rules.content import ContentSet
from .cube_cards import RapidVaccineDeployment, RemoteTreatment
from .lasting import LastingEvents
from .mutation import Mutation
from .roles import ROLES, RolePowers
from .samples import SampleKeeping
from .seat_cards import NewAssignment, ReexaminedResearch
from .terrorist.challenge import BioTerrorist
from .turn_cards import BorrowedTime, CommercialTravelBan, MobileHospital, SpecialOrders
from .virulent import VirulentStrain
from .virulent_cards import VIRULENT_CARDS

ON_THE_BRINK = ContentSet(
    "on_the_brink",
    roles=ROLES,
    event_cards=(
        *(BorrowedTime(), CommercialTravelBan(), MobileHospital(), NewAssignment()),
        *(RapidVaccineDeployment(), ReexaminedResearch(), RemoteTreatment(), SpecialOrders()),
    ),
    challenges=(VirulentStrain(), Mutation(), BioTerrorist()),
    always=(RolePowers(), SampleKeeping(), LastingEvents(), *VIRULENT_CARDS),
    most_seats=5,
    most_epidemics=7,
)
