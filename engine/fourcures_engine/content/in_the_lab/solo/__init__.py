"""The solo game: one seat, helped by the CDC, whose hand is the state's spare hand."""
