"""From a spec to a move: naming, loading, confining and asking bots."""
