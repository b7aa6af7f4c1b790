"""Why a tournament cannot go on. The service and the command line each word these their way."""


class TournamentError(Exception):
    """Its message is for the user."""


class NoSuchTournament(TournamentError):
    def __init__(self) -> None:
        super().__init__("there is no tournament with this id; check the link")


class TooManyRunning(TournamentError):
    def __init__(self, most: int | None) -> None:
        super().__init__(
            f"this service runs at most {most} tournaments at once; "
            "wait for one to finish, or cancel one"
        )
