"""The rules that lead to cures: take a full set to a station, and get cards into one hand."""

from collections.abc import Iterator

from fourcures_engine.content.base import roles
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import City, Color
from fourcures_engine.core.pieces import ACTIONS_PER_TURN, Card
from fourcures_engine.rules.installed import ROLES

from . import weights as w
from .errand import Errand
from .team import Team

_MOST_LACKING_TO_ASK_BLIND = 2


def cure_errands(team: Team) -> Iterator[Errand]:
    if team.role == roles.RESEARCHER.id:
        yield from _call_on_next_seat(team)
    for color in team.uncured:
        if team.lacking(team.me, color) == 0:
            yield from _discover(team, color)
        elif team.fewest_lacking(color) > 0:
            for mate in team.mates:
                yield from _hand_over(team, color, team.me, mate)
                yield from _hand_over(team, color, mate, team.me)
        else:
            yield from _escort(team, color)


def _discover(team: Team, color: Color) -> Iterator[Errand]:
    """At a station, or at one built for the purpose."""
    worth = w.WINNING_CURE if len(team.uncured) == 1 else w.CURE
    cards = tuple(team.sets[team.me][color][: ROLES[team.role].cure_cards])
    purpose = f"cure {color} in {{city}}"
    for station in team.view.stations:
        yield Errand(worth, station, cmd.Cure(color, cards), purpose, color)
    if team.here in team.view.stations:
        return
    replace = team.station_to_replace()
    purpose = f"cure {color} at a new station in {{city}}"
    free = ROLES[team.role].builds_without_card
    for site, price in ({team.here: 0.0} if free else team.price).items():
        spare = free or site not in cards or price <= w.SPARE_CARD
        if spare and site not in team.view.stations:
            build = cmd.BuildStation(replace)
            yield Errand(worth - price, site, build, purpose, color, 2, None if free else site)
    if (holder := team.holder_of("government_grant")) is not None:
        grant = cmd.GovernmentGrant(team.here, replace, team.other(holder))
        yield Errand(worth - w.EVENT_CARD_IN_HAND * team.future, team.here, grant, purpose, color)


def _hand_over(team: Team, color: Color, giver: int, receiver: int) -> Iterator[Errand]:
    """A card goes to the hand that it brings nearer to a cure than any hand is."""
    cards, seats = team.sets[giver][color], team.view.seats
    if not cards or seats[receiver].hand is None:
        return
    lacking = team.lacking(receiver, color)
    if seats[giver].hand is None and lacking > _MOST_LACKING_TO_ASK_BLIND:
        return
    mate = receiver if giver == team.me else giver
    anywhere = seats[giver].role == roles.RESEARCHER.id
    hand, best = w.HAND_BY_CARDS_LACKING, team.fewest_lacking(color)
    most = min(len(cards), lacking) if anywhere else 1
    gain = max([(hand[lacking - count] - hand[best]) / count for count in range(1, most + 1)])
    if gain <= 0:
        return
    for card in cards[:most] if anywhere else cards:
        city = seats[mate].city if anywhere else card
        purpose = f"get the {{card}} card to the hand that collects {color}"
        errand = Errand(w.HAND_OVER * gain, city, None, purpose, card, card=card)
        if seats[mate].city == city:
            kind = cmd.GiveCard if giver == team.me else cmd.TakeCard
            yield errand._replace(command=kind(card, mate))
        else:
            yield _wait_for(team, mate, card, gain)
        if seats[mate].city != (venue := team.here if anywhere else card):
            yield from _fetch(team, mate, venue, errand)


def _wait_for(team: Team, mate: int, card: Card, gain: float) -> Errand:
    steps = team.distances.steps(card)[team.view.seats[mate].city]
    worth = w.MEETING * gain * w.MEETING_FADE**steps
    purpose = "meet a teammate in {city}, where its card can change hands"
    return Errand(worth, card, None, purpose, card, 0, card, ends_turn=True)


def _call_on_next_seat(team: Team) -> Iterator[Errand]:
    """The Researcher cannot see what a private hand needs, so she goes where it can ask."""
    seat = team.view.seats[(team.me + 1) % len(team.view.seats)]
    if seat.hand is None:
        colors = [c for c in team.uncured if team.sets[team.me][c] and team.lacking(team.me, c) > 1]
        purpose = "let the teammate in {city} take the cards that it needs"
        yield Errand(w.CALL * len(colors), seat.city, None, purpose, "call", 0, ends_turn=True)


def _fetch(team: Team, mate: int, venue: City, hand_over: Errand) -> Iterator[Errand]:
    """Brings the other party to the hand-over."""
    if team.role == roles.DISPATCHER.id:
        yield hand_over._replace(city=venue, command=cmd.Dispatch(mate, venue), actions=2)
    elif (holder := team.holder_of("airlift")) is not None:
        worth = hand_over.worth - w.AIRLIFT * team.future
        airlift = cmd.Airlift(mate, venue, team.other(holder))
        yield hand_over._replace(worth=worth, city=venue, command=airlift)


def _escort(team: Team, color: Color) -> Iterator[Errand]:
    """The Dispatcher moves a teammate who holds a full set towards a station."""
    if team.role != roles.DISPATCHER.id or not team.view.stations:
        return
    for mate in team.mates:
        origin = team.view.seats[mate].city
        steps = team.distances.to_station[origin]
        if steps and team.lacking(mate, color) == 0:
            worth = w.ESCORT if steps < ACTIONS_PER_TURN else w.CURE / steps
            purpose = f"bring the cards that cure {color} to a station"
            step = team.distances.first_step(origin, team.distances.nearest_station(origin), mate)
            yield Errand(worth, None, step, purpose, color)
            if steps > 1:
                station = team.distances.nearest_station(team.here)
                yield Errand(worth * steps, station, cmd.Dispatch(mate, station), purpose, color)
