"""The budgets that a user may set, as in "planner(width=0.5, samples=6)".

This loads no numba.
"""

from ..traits import Parameter

PARAMETERS = (
    Parameter("width", 0.1, 2.0, "Multiplies the number of plans that the search keeps."),
    Parameter("samples", 0, 30, "How freely it plays futures to settle close calls; 0 plays none."),
    Parameter("turns", 1, 4, "How many turns each future is played on."),
)
