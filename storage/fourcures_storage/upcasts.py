"""What earlier releases stored, in today's shape. Nothing else knows the old shapes."""


def tournament_entry(values: dict[str, bytes]) -> dict[str, bytes]:
    """0.1.0 did not note when an entry was written."""
    return {"at": b"0"} | values
