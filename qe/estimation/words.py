"""Word-level scores: the share of variants whose translation keeps each word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from giati.support import held
from qe.estimation.probes import Variant
from qe.perturbations.stretches import Cut, Excerpt, OfStretch, Swap

_LEAST_SIMILARITY = 30.0
DOUBTFUL, WEAK = 70.0, 50.0  # scores under which a word is marked


class Word(NamedTuple):
    """A space-separated word of a translation, and its score from 0 to 100."""

    word: str
    score: float


def word_scores(translation: str, variants: Sequence[Variant]) -> NDArray[np.float64]:
    """A word should appear in every variant but the cut and the excerpt that lack its sound."""

    def kept_in(*kinds: type) -> NDArray[np.bool_]:
        return held(translation, [v.translation for v in variants if type(v.perturbation) in kinds])

    # A variant that differs throughout says nothing about single words.
    whole = [v for v in variants if not isinstance(v.perturbation, OfStretch)]
    whole = [v for v in whole if v.similarity > _LEAST_SIMILARITY] or whole
    votes = [*held(translation, [v.translation for v in whole]), *kept_in(Swap)]
    for stretches in kept_in(Cut), kept_in(Excerpt):
        # One of these lacks the word's sound, so the first miss costs only a little.
        votes += [*(np.maximum(row, 0.75) for row in np.sort(stretches, 0)[:1])]
        votes += [*np.sort(stretches, 0)[1:]]
    return np.asarray(100 * np.mean(votes, axis=0) if votes else np.zeros(len(translation.split())))
