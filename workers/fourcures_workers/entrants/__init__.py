"""What workers do for remote entrants: keep their time, and score their tournaments."""
