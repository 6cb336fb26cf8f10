"""Which words of a translation hold when it is made again."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from giati.support import held
from qe.perturbations.stretches import Cut, Excerpt, OfStretch, Swap
from qe.probes import Variant

_FALLEN_APART = 30.0
DOUBTFUL, WEAK = 70.0, 50.0  # scores under which a word is marked


class Word(NamedTuple):
    """What stands between two spaces of a translation, and its score from 0 to 100."""

    word: str
    score: float


def word_scores(translation: str, variants: Sequence[Variant]) -> NDArray[np.float64]:
    """A word should hold in every variant but the cut and the excerpt that lack its sound."""

    def holds(*kinds: type) -> NDArray[np.bool_]:
        return held(translation, [v.translation for v in variants if type(v.perturbation) in kinds])

    # What falls apart altogether, past the tipping point, says nothing of single words.
    whole = [v for v in variants if not isinstance(v.perturbation, OfStretch)]
    whole = [v for v in whole if v.similarity > _FALLEN_APART] or whole
    votes = [*held(translation, [v.translation for v in whole]), *holds(Swap)]
    for stretches in holds(Cut), holds(Excerpt):
        # The one failure that is to be expected counts only a little.
        votes += [*(np.maximum(row, 0.75) for row in np.sort(stretches, 0)[:1])]
        votes += [*np.sort(stretches, 0)[1:]]
    return np.asarray(100 * np.mean(votes, axis=0) if votes else np.zeros(len(translation.split())))
