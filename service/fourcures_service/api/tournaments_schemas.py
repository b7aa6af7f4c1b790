"""Tournaments' replies and query strings."""

from marshmallow import Schema, fields

from fourcures_engine.core.options import TALK
from fourcures_engine.messages import LANGUAGES
from fourcures_engine.wire import schema as s
from fourcures_tournaments.schedule.building import MOST_TEAMS
from fourcures_tournaments.schedule.options import LONGEST_TEAM, MOST_DEALS
from fourcures_tournaments.store.roster import CURSOR_PATTERN

from .competitions_schemas import EntrySchema
from .schemas import fields as f
from .schemas import vocabularies as words
from .schemas.requests import cursor

TOURNAMENTS_A_PAGE, GAMES_A_PAGE = 20, 100


class TournamentsQuery(s.StrictSchema):
    after = cursor(CURSOR_PATTERN)
    limit = s.Whole(1, 100, f"The most on the page; by default, {TOURNAMENTS_A_PAGE}.")


class TournamentGamesQuery(s.StrictSchema):
    after = s.Whole(0, 2**40, "Gives the games after this number; by default, from the first.")
    limit = s.Whole(1, 1000, f"The most games on the page; by default, {GAMES_A_PAGE}.")
    team = s.Text(300, "Only this team's games.", controls="\n\t")
    setting = s.Whole(0, 2000, "Only those in this setting: an index into a team's `by_setting`.")
    status = s.word(words.STATUS, "Only those that ended so.")


class ReportQuery(s.StrictSchema):
    lang = s.Choice("a language", LANGUAGES, "By default, `en`.")


class GrowthSchema(s.StrictSchema):
    """What a tournament gains. One of the two is needed."""

    games = s.Whole(1, MOST_DEALS, "The new number of deals, the earlier ones included.")
    teams = s.Items(
        s.Text(LONGEST_TEAM), 1, MOST_TEAMS, "More teams; any that it has may be there."
    )


class _Setting(Schema):
    players = f.whole("Seats.")
    epidemics = f.whole("The difficulty.")
    roles = f.many(f.word(words.ROLE), "The fixed roles, from seat 0 on; the rest are dealt.")
    event_cards = f.many(f.word(words.EVENT_CARD), "The event cards in use.")
    hands = f.word(words.HANDS, "Whether hands are open.")
    talk = f.optional(f.word(TALK, "Whether bots may talk."))
    expansions = f.optional(f.many(f.text(), "Only if there are any."))
    challenges = f.optional(f.many(f.text(), "Only if there are any."))
    mode = f.optional(f.text("Only if it is not `standard`."))
    position = f.optional(f.text("The name of the position that its games start from."))


class _Rate(Schema):
    games = f.whole("Games counted.")
    wins = f.whole("Games won.")
    win_rate = f.number("From 0 to 1.")
    low = f.number("The lower end of the win rate's 95% Wilson interval.")
    high = f.number("Its upper end.")


class _Results(_Rate):
    mean_cures = f.number("Cures a game.")
    mean_outbreaks = f.number("Outbreaks a game.")
    losses = f.keyed(f.word(words.LOSS), f.whole(), "Games lost, by cause.")
    forfeits = f.whole("Games that a bot of the team forfeited. They count as not won.")


class RoleStandingSchema(_Rate):
    """A team's games with one role at the table."""

    role = f.word(words.ROLE, "The role.")


class SettingStandingSchema(_Setting, _Results):
    """A team's games in one setting."""

    setting = f.text("The setting in English words.")


class SpentActionsSchema(Schema):
    """What a team spent its actions on."""

    games = f.whole("The games in which they were counted.")
    per_game = f.keyed(f.text(), f.number(), "By command type; `unused` are those given up.")


class TeamStandingSchema(_Results):
    """A team's games."""

    team = f.text("The team's label, or else the team as it was given.")
    actions = f.optional(f.one(SpentActionsSchema, "How it spent its actions."))
    mean_turn_lost = f.optional(
        f.keyed(f.word(words.LOSS), f.or_null(f.number()), "By cause; null if none was so lost.")
    )
    games_by_cures = f.many(f.whole(), "Games that ended with no cure, with one, and so on.")
    by_setting = f.many(f.one(SettingStandingSchema), "In the same order for every team.")
    by_role = f.many(f.one(RoleStandingSchema), "The roles that were at the table.")


class DifferingDealSchema(Schema):
    """A deal that only one of two teams won."""

    won = f.whole("The number of the game that was won.")
    lost = f.whole("The number of the other team's game.")


class CureComparisonSchema(Schema):
    """The second measure: diseases cured a game, by the paired t-test, or else by Welch's."""

    difference = f.number("The first's mean less the second's.")
    low = f.number("The lower end of its interval, which holds at 95% for all pairs at once.")
    high = f.number("Its upper end.")
    p = f.number("Two-sided.")
    p_adjusted = f.number("The same, corrected by Holm's method.")
    better = f.or_null(f.text("The team that cures more; null if too close, or not finished."))


class _Comparison(Schema):
    first = f.text("The team that is ahead.")
    second = f.text("The other.")
    difference = f.number("The first's win rate less the second's.")
    low = f.number("The lower end of its interval, which holds at 95% for all pairs at once.")
    high = f.number("Its upper end.")
    p = f.number("The exact two-sided test.")
    p_adjusted = f.number("The same, corrected for the number of comparisons by Holm's method.")
    better = f.or_null(f.text("The better team; null if too close to call, or not finished."))


class ComparisonSchema(_Comparison):
    """Two teams on the same deals."""

    deals = f.whole("Different seeds played: the unit of the interval and the test.")
    only_first_won = f.whole("Games that the first won and the second did not.")
    only_second_won = f.whole("The reverse.")
    cures = f.optional(f.one(CureComparisonSchema, "The same deals, by cures."))
    differing = f.many(f.one(DifferingDealSchema), "The first deals with one winner.")


class UnpairedComparisonSchema(_Comparison):
    """Two teams on different deals, with Newcombe's interval and Fisher's test."""

    cures = f.one(CureComparisonSchema)


class SweepPointSchema(Schema):
    """A team of a sweep."""

    value = fields.Raw(required=True, metadata={"description": "A number, or a literal as text."})
    team = f.text("The team that has it.")


class SweepSeriesSchema(Schema):
    """Teams that differ in one parameter only."""

    name = f.text("Their bots, without that parameter.")
    points = f.many(f.one(SweepPointSchema), "Numbers rise.")


class SweepSchema(Schema):
    """What to plot the win rate against."""

    parameter = f.text("Its name.")
    series = f.many(f.one(SweepSeriesSchema), "A line each.")


class TerroristRecordSchema(_Rate):
    """The Bio-Terrorist's wins against one team. Both sides can lose a game."""

    team = f.text("The team.")
    forfeits = f.whole("Games that he forfeited, which count as the team's wins.")


class TerroristStandingSchema(Schema):
    """The Bio-Terrorist's side."""

    bot = f.text("His bot.")
    against = f.many(f.one(TerroristRecordSchema), "In the order of `teams`.")


class SequentialTestSchema(Schema):
    """Where the sequential test stands."""

    margin = f.number("The difference in win rate that it must not miss.")
    false_alarms = f.number("Its chance of naming one of two equal teams.")
    misses = f.number("Its chance of missing a difference as large as the margin.")
    bounds = f.many(f.number(), "A ratio is settled below the first, or above the second.")
    log_likelihood_ratios = f.many(f.number(), "For each team's being better, in the given order.")
    decided = f.flag("Whether it has its answer.")


class CrossPlaySchema(Schema):
    """The matrix of bots playing together."""

    bots = f.many(f.text(), "Its rows, and its columns.")
    teams = f.many(f.many(f.or_null(f.text())), "For each cell, the team; null if none played.")


class ForfeitSchema(Schema):
    """Why a game was not played to its end."""

    seat = f.whole("The seat.")
    bot = f.text("Its bot.")
    kind = f.text("`raised`, `exited`, `timeout`, `flooded` or `illegal`; there may be more.")
    reason = f.text('Completes "the bot ...", in English.')
    details = f.text("The end of its traceback or output.")


class ForfeitedGameSchema(ForfeitSchema):
    """A forfeit and its game."""

    game = f.whole("The game's number.")
    team = f.text("The team.")


class ForfeitCountSchema(Schema):
    """One bot's forfeits of one kind."""

    bot = f.text("The bot.")
    kind = f.text("As in a forfeit.")
    count = f.whole("How many.")
    examples = f.many(f.one(ForfeitedGameSchema), "The first few.")


class BotTimingSchema(Schema):
    """The time that a bot took, in all its teams."""

    bot = f.text("The bot.")
    moves = f.whole("Moves that it was asked for.")
    turns = f.whole("Turns of its seats.")
    ms_per_move = f.number("The mean, in milliseconds.")
    slowest_move_ms = f.number("The longest.")
    cpu_ms_per_turn = f.or_null(f.number("CPU for all its moves, by turn; null for a program."))


class ConditionSchema(Schema):
    """Something that was not alike for all bots."""

    kind = f.text(
        "`hidden_hand`: kept hidden where it could be shown. `stand_ins`: safe moves were played "
        "in its place. `sandbox` or `no_sandbox`: how files and programs ran."
    )
    bots = f.many(f.text(), "Those that it holds for, in one game or more.")


class StandingsSchema(Schema):
    """The results of the deals that every team has played in every setting."""

    format = f.whole("The version of this object, which is also `standings.json`.")
    status = f.optional(f.text("The tournament's. Unless it is `finished`, there is no verdict."))
    verdict = f.text("The answer, in English.")
    best = f.or_null(f.text("The team shown to be better than every other, if there is one."))
    deals = f.whole("Deals counted, for each team in each setting.")
    games = f.whole("Games counted.")
    confidence = f.number("The level of the intervals.")
    teams = f.many(f.one(TeamStandingSchema), "Highest win rate first.")
    comparisons = f.many(f.one(ComparisonSchema), "Every two teams; none with remote entrants.")
    unpaired_comparisons = f.optional(
        f.many(f.one(UnpairedComparisonSchema), "Every two teams, if each has deals of its own.")
    )
    sprt = f.or_null(f.one(SequentialTestSchema, "Null unless it was asked for."))
    cross_play = f.or_null(f.one(CrossPlaySchema, "Null unless a team has two bots."))
    forfeits = f.many(f.one(ForfeitCountSchema), "By bot and kind.")
    timing = f.many(f.one(BotTimingSchema), "By bot.")
    conditions = f.optional(f.many(f.one(ConditionSchema), "What differed between the bots."))
    labels = f.optional(f.keyed(f.text(), f.text(), "By bot, the label that it has as a team."))
    sweeps = f.optional(f.many(f.one(SweepSchema), "The parameters in which teams differ."))
    terrorist = f.optional(f.one(TerroristStandingSchema, "Only with that challenge."))


class TournamentPlanSchema(Schema):
    """The options, with the defaults filled in and cross-play spelled out."""

    teams = f.many(f.text(), "The teams.")
    games = f.whole("Deals for each team in each setting.")
    seed = f.text("What every deal's seed is derived from; with entrants, empty until the end.")
    players = f.many(f.whole(), "The numbers of seats.")
    epidemics = f.many(f.whole(), "The difficulties.")
    roles = f.many(f.many(f.word(words.ROLE)), "The lists of fixed roles.")
    event_cards = f.optional(
        f.many(f.many(f.word(words.EVENT_CARD)), "Its sets; absent if the expansions choose them.")
    )
    hands = f.or_null(f.many(f.word(words.HANDS), "Null if they go by the epidemics."))
    move_seconds = f.number("A bot's time for a move.")
    sprt = f.flag("Whether it stops as soon as the answer is known.")
    sprt_margin = f.number("The difference in win rate that it then must not miss.")
    lineups = f.optional(f.many(f.many(f.text()), "Each team's bots, unless its name lists them."))
    talk = f.optional(f.or_null(f.many(f.text(), "The ways to talk, if any were named.")))
    expansions = f.optional(
        f.many(f.many(f.text()), "Their sets; like those below, only if named.")
    )
    challenges = f.optional(f.many(f.many(f.text()), "The sets of challenges."))
    mode = f.optional(f.many(f.text(), "The modes."))
    terrorist = f.optional(f.text("The Bio-Terrorist's bot."))
    position = f.optional(f.many(f.free_object(), "The positions, as they were given."))
    position_names = f.optional(f.many(f.text(), "What the settings call them."))


class TournamentBotSchema(Schema):
    """A bot that takes part."""

    bot = f.text("Its name.")
    sha256 = f.text("The hash of its code.")
    identity = f.text("What a worker's own copy must match.")
    files = f.optional(f.free_object("A file's or program's: the hashes of what it loads."))
    named = f.optional(f.free_object("Likewise: the size and hash of other files that it names."))


class TournamentProgressSchema(Schema):
    """How far a tournament is."""

    played = f.whole("Games played; once it has ended, those that count.")
    total = f.whole("Games in all, unless it stops early.")


class EarlierSizeSchema(Schema):
    """A tournament before it grew."""

    id = f.text("Its id.")
    teams = f.many(f.text(), "Its teams.")
    games = f.whole("Its deals.")


class TournamentSummarySchema(Schema):
    """A tournament in a list."""

    id = f.text("Its id.")
    status = f.text("`running`, `finished`, `cancelled`, or `failed`, as `reason` says why.")
    reason = f.or_null(f.text("Why it failed."))
    teams = f.many(f.text(), "The teams.")
    open = f.flag("Whether it was started as a competition.")
    progress = f.one(TournamentProgressSchema, "How far it is.")


class TournamentSchema(TournamentSummarySchema):
    """A tournament, with what is needed to repeat it."""

    version = f.text("The version of Four Cures that plays it.")
    options = f.one(TournamentPlanSchema, "Its options.")
    bots = f.many(f.one(TournamentBotSchema), "Its bots.")
    libraries = f.optional(f.keyed(f.text(), f.text(), "Python's and its libraries' versions."))
    grown = f.optional(
        f.many(f.one(EarlierSizeSchema), "Only if it grew: from what, oldest first.")
    )
    standings = f.or_null(f.one(StandingsSchema, "Null until every team has played a deal."))
    stage = f.or_null(f.text("A competition's: `open`, `final` once it is closed, and `over`."))
    entries = f.many(f.one(EntrySchema), "Oldest first; none unless it is open or has entrants.")
    invitation = f.optional(f.text("Only on starting a competition: whoever has it may enter."))


class TournamentPageSchema(Schema):
    """Tournaments, newest first."""

    tournaments = f.many(f.one(TournamentSummarySchema), "This page's.")
    next = f.or_null(f.text("The `after` of the next page; null on the last."))


class TournamentSeatSchema(Schema):
    """A seat in a tournament's game."""

    bot = f.text("Its bot.")
    role = f.word(words.ROLE, "Its role.")
    turns = f.whole("Its turns.")
    moves = f.whole("Moves that the bot was asked for.")
    seconds = f.number("The time that they took.")
    cpu_seconds = f.or_null(f.number("Their CPU time; null for a program."))
    slowest = f.number("The seconds of the longest.")
    hidden_hand = f.optional(f.flag("Only if the bot could have shown its hand, and did not."))
    stand_ins = f.optional(f.whole("The safe moves that were played for it, if any."))


class TournamentGameSchema(_Setting):
    """A game's result."""

    game = f.whole("Its number, from 1.")
    team = f.text("The team.")
    deal = f.whole("The deal, from 0.")
    status = f.word(words.STATUS, "`won`, `lost`, or `abandoned` for a forfeit.")
    loss = f.or_null(f.word(words.LOSS, "How it was lost."))
    cures = f.whole("Cures found.")
    outbreaks = f.whole("Outbreaks.")
    turns = f.whole("Turns begun.")
    seconds = f.number("How long it took.")
    actions = f.optional(f.keyed(f.text(), f.whole(), "The team's, by command type, and `unused`."))
    terrorist_won = f.optional(f.flag("Only in a game with a Bio-Terrorist."))
    forfeit = f.or_null(f.one(ForfeitSchema, "Null unless a bot forfeited it."))
    seats = f.many(f.one(TournamentSeatSchema), "Its seats.")


class TournamentGamePageSchema(Schema):
    """Games, in the schedule's order: by deal, then setting, then team."""

    games = f.many(f.one(TournamentGameSchema), "This page's.")
    next = f.or_null(f.whole("The `after` of the next page; null if no more are counted yet."))
