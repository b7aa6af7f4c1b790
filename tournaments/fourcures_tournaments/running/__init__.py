"""Playing games in a watched process, without Redis."""
