"""Redis as the event store: one stream a game, and nothing else that is true."""
