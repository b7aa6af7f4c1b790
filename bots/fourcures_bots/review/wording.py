"""A review in English, for the terminal and the page."""

from collections.abc import Iterator

from .findings import Review

NO_MISTAKES = "No move cost as much as one point."
_BAR = 20


def percent(chance: float) -> str:
    """Only a game that is over reads 0% or 100%."""
    whole = round(100 * chance)
    return f"{whole if chance in (0, 1) else min(99, max(1, whole))}%"


def points(change: float) -> str:
    return f"{100 * change:+.1f}" if abs(change) >= 0.0005 else "0.0"


def summary(review: Review) -> str:
    decisions = sum(turn.decisions for turn in review.turns)
    luck = sum(turn.luck for turn in review.turns)
    draws = f"{'added' if luck > 0 else 'cost'} {abs(100 * luck):.1f}"
    return (
        f"The chance of winning began at {percent(review.start)}. "
        f"Decisions cost {abs(100 * decisions):.1f} points of it, and the draws {draws}."
    )


def lines(review: Review) -> Iterator[str]:
    yield review.ending
    yield summary(review)
    yield ""
    yield f"Turn  {'Chance at its end':<{_BAR + 5}}  Decisions    Luck  Player"
    for turn in review.turns:
        chance = f"{percent(turn.chance):>4} {'#' * round(_BAR * turn.chance):<{_BAR}}"
        changes = f"{points(turn.decisions):>9}  {points(turn.luck):>6}"
        yield f"{turn.turn:>4}  {chance}  {changes}  {review.players[turn.seat]}"
    yield ""
    yield "The costliest moves:" if review.mistakes else NO_MISTAKES
    for rank, mistake in enumerate(review.mistakes, 1):
        where = f"turn {mistake.turn}, move {mistake.move + 1}"
        yield f"{rank:>2}. {100 * mistake.cost:.1f} points: {review.players[mistake.seat]}, {where}"
        yield f"    Played: {mistake.what.text()}."
        yield f"    Better: {mistake.why.text()}"
