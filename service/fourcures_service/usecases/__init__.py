"""What can be done to a game, as the routes and the workers ask for it.

Replies are ready for orjson. Errors are `ServiceError`s, the engine's `Malformed`, and
`STORE_ERRORS`; a `Refusal` leaves as a `Conflict` with the game's current version.
"""
