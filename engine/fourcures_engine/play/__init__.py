"""A game played by the rules: set-up, `decide`, `evolve`, `legal` and `view`."""
