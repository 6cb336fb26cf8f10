"""Scores as recognisers write them."""

import math

from giati.base.errors import InputError

# Any path's sum then fits in single precision.
MAX_SCORE = 1e30
NUMBER = r"[-+]?+(?:(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?+[0-9]++)?+|[iI]nf(?:inity)?+)"


def checked_score(score: float) -> float:
    """Minus infinity passes: it is the log of a probability of 0."""
    if not (abs(score) <= MAX_SCORE or score == -math.inf):
        raise InputError(f"a score of {score} is not a number within ±{MAX_SCORE:g}")
    return score
