"""The rules that lead to cures: take a full set to a station, and get cards into one hand."""

from collections.abc import Iterator

from fourcures_engine.content.base import roles
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import City, Color
from fourcures_engine.core.pieces import ACTIONS_PER_TURN, Card
from fourcures_engine.rules.installed import ROLES

from . import weights as w
from .errand import Errand
from .reasons import because
from .team import Team

_MOST_LACKING_TO_ASK_BLIND = 2
_MOST_LACKING_TO_INVITE = 1


def cure_errands(team: Team) -> Iterator[Errand]:
    if team.role == roles.RESEARCHER.id:
        yield from _call_on_next_seat(team)
    for color in team.uncured:
        if cure := team.cure(color):
            yield from discover(team, cure, w.WINNING_CURE if len(team.uncured) == 1 else w.CURE)
        elif team.fewest_lacking(color) > 0:
            for mate in team.mates:
                yield from _hand_over(team, color, team.me, mate)
                yield from _hand_over(team, color, mate, team.me)
        else:
            yield from _escort(team, color)


def discover(team: Team, cure: cmd.Cure, worth: float) -> Iterator[Errand]:
    """At a station, or at one built for the purpose."""
    color, cards = cure.color, cure.cards
    for station in team.view.stations:
        yield Errand(worth, station, cure, because("cure", color=color, city=station), color)
    if team.here in team.view.stations:
        return
    replace = team.station_to_replace()
    free = ROLES[team.role].builds_without_card
    for site, price in ({team.here: 0.0} if free else team.price).items():
        spare = free or site not in cards or price <= w.SPARE_CARD
        if spare and team.builds and site not in team.view.stations:
            build = cmd.BuildStation(replace)
            why = because("cure_at_new_station", color=color, city=site)
            yield Errand(worth - price, site, build, why, color, 2, None if free else site)
    if (holder := team.holder_of("government_grant")) is not None:
        grant = cmd.GovernmentGrant(team.here, replace, team.other(holder))
        why = because("cure_at_new_station", color=color, city=team.here)
        yield Errand(worth - w.EVENT_CARD_IN_HAND * team.future, team.here, grant, why, color)


def hand_over_gain(team: Team, color: Color, giver: int, receiver: int, most: int = 1) -> float:
    """For each of up to `most` cards: how much nearer to a cure they bring a hand than any is."""
    seats, collector = team.view.seats, team.collectors.get(color)
    lacking, best = team.lacking(receiver, color), team.fewest_lacking(color)
    if not best or (collector == giver != team.me and lacking > most):
        return 0
    if collector == receiver != team.me:
        best = lacking
    elif seats[receiver].hand is None and not team.sets[receiver][color]:
        return 0
    if seats[giver].hand is None and lacking > _MOST_LACKING_TO_ASK_BLIND:
        return 0
    gains = [(w.hand_worth(lacking - n) - w.hand_worth(best)) / n for n in range(1, most + 1)]
    return max(gains) * team.urgency(color)


def _hand_over(team: Team, color: Color, giver: int, receiver: int) -> Iterator[Errand]:
    cards, seats = team.sets[giver][color], team.view.seats
    if not cards:
        return
    lacking = team.lacking(receiver, color)
    mate = receiver if giver == team.me else giver
    anywhere = seats[giver].role == roles.RESEARCHER.id
    most = min(len(cards), lacking) if anywhere else 1
    gain = hand_over_gain(team, color, giver, receiver, most)
    if gain <= 0:
        return
    for card in cards[:most] if anywhere else cards:
        city = seats[mate].city if anywhere else card
        why = because("hand_over", card=card, color=color)
        errand = Errand(w.HAND_OVER * gain, city, None, why, card, card=card)
        if seats[mate].city == city:
            kind = cmd.GiveCard if giver == team.me else cmd.TakeCard
            yield errand._replace(command=kind(card, mate))
        else:
            yield _wait_for(team, mate, card, gain, lacking)
        if seats[mate].city != (venue := team.here if anywhere else card):
            yield from _fetch(team, mate, venue, errand)


def _wait_for(team: Team, mate: int, card: Card, gain: float, lacking: int) -> Errand:
    steps = team.ways_of(mate).steps(card)[team.view.seats[mate].city]
    worth = w.MEETING * gain * w.MEETING_FADE**steps
    invites = lacking <= _MOST_LACKING_TO_INVITE and steps < ACTIONS_PER_TURN
    errand = Errand(worth, card, None, because("meet", card=card), card, 0, card, ends_turn=True)
    return errand._replace(invites=mate) if invites else errand


def _call_on_next_seat(team: Team) -> Iterator[Errand]:
    """The Researcher cannot see what a private hand needs, so she goes where it can ask."""
    seat = team.view.seats[team.next_player]
    if seat.hand is None:
        colors = [c for c in team.uncured if team.sets[team.me][c] and team.lacking(team.me, c) > 1]
        why = because("call", city=seat.city)
        yield Errand(w.CALL * len(colors), seat.city, None, why, "call", 0, ends_turn=True)


def _fetch(team: Team, mate: int, venue: City, hand_over: Errand) -> Iterator[Errand]:
    """Brings the other party to the hand-over."""
    for lift in team.lifts(mate, venue):
        worth, city = hand_over.worth - lift.cost, lift.city or venue
        yield hand_over._replace(
            worth=worth, city=city, command=lift.command, actions=lift.actions + 1
        )
    if team.role == roles.DISPATCHER.id:
        yield hand_over._replace(city=venue, command=cmd.Dispatch(mate, venue), actions=2)
    elif (holder := team.holder_of("airlift")) is not None:
        worth = hand_over.worth - w.AIRLIFT * team.future
        airlift = cmd.Airlift(mate, venue, team.other(holder))
        yield hand_over._replace(worth=worth, city=venue, command=airlift)


def _escort(team: Team, color: Color) -> Iterator[Errand]:
    """Moves a teammate who holds a full set towards a station."""
    for mate in team.mates if team.view.stations else ():
        origin = team.view.seats[mate].city
        steps = team.distances.to_station[origin]
        if not steps or not team.can_cure(mate, color):
            continue
        worth = w.ESCORT if steps < ACTIONS_PER_TURN else w.CURE / steps
        why, station = because("escort", color=color), team.distances.nearest_station(origin)
        for lift in team.lifts(mate, station):
            yield Errand(
                worth * steps - lift.cost, lift.city, lift.command, why, color, lift.actions
            )
        if team.role == roles.DISPATCHER.id:
            yield Errand(worth, None, team.distances.first_step(origin, station, mate), why, color)
            if steps > 1:
                station = team.distances.nearest_station(team.here)
                yield Errand(worth * steps, station, cmd.Dispatch(mate, station), why, color)
