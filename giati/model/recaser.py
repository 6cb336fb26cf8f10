"""Whether a target word takes a capital: a linear model of its source's case and of its context.

A capital often marks the first word of a term, which translation may put last. So a word is known
by its distance from the last capital of the source, and by how its neighbours stand to that one.
"""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.text.casing import Shape

SHAPES = 3  # small letters, a capital, or all capitals
ROWS = 1 << 17

# What a source word's case says: nothing, a capital or capitals of its own, a capital that it
# usually has, or one that opens a sentence.
_SMALL, _CAPITAL, _CAPITALS, _USUAL, _OPENING, _UNLINKED = range(6)
_FARTHEST = 5
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class SourceCase(NamedTuple):
    """By source token: its word, the word before, its case, and the last capital up to it."""

    word: Array
    before: Array
    case: Array
    capital: Array
    distance: Array

    @classmethod
    def of(cls, text: Ragged, shapes: Array, usual: Array, opening: Array) -> "SourceCase":
        """`usual` are the shapes of the vocabulary. `opening` marks each sentence's first word."""
        words, places = text.values, np.arange(len(text.values))
        case = np.where(shapes == Shape.UPPER, _CAPITALS, _CAPITAL)
        case[shapes == usual[words]] = _USUAL
        case[opening & (shapes == Shape.TITLE)] = _OPENING
        case[shapes == Shape.LOWER] = _SMALL
        capital = np.maximum.accumulate(np.where(opening | (case != _SMALL), places, 0))
        distance = np.minimum(places - capital, _FARTHEST)
        distance[(case[capital] == _OPENING) | (case[capital] == _SMALL)] += _FARTHEST + 1
        columns = words, np.where(opening, 0, np.roll(words, 1)), case, capital, distance
        # The last entry is for words that have no link.
        return cls(
            *(
                np.append(c, last)
                for c, last in zip(columns, (0, 0, _UNLINKED, -1, -1), strict=True)
            )
        )


def no_weights() -> Array:
    """Without weights, a word has its usual case, or a capital if its source has one of its own."""
    return np.zeros((0, SHAPES), np.float32)


def case_features(text: Ragged, links: Array, usual: Array, source: SourceCase) -> Array:
    """The weights' rows, by feature and target word. `links` are places in `source`, or -1."""
    word, case, distance = text.values, source.case[links], source.distance[links]
    is_first = text.positions == 0
    is_last, capital = np.roll(is_first, -1), source.capital[links]

    def neighbours(values: Array) -> tuple[Array, Array]:
        return np.where(is_first, -1, np.roll(values, 1)), np.where(
            is_last, -1, np.roll(values, -1)
        )

    (before, after), (case_before, case_after) = neighbours(word), neighbours(case)
    term_before, term_after = (
        np.where(theirs == capital, far, -2)
        for theirs, far in zip(neighbours(capital), neighbours(distance), strict=True)
    )
    own = usual[word]
    templates = [
        (own, case, distance),
        (word,),
        (word, case),
        (word, distance, term_before >= 0),
        (before,),
        (after,),
        (before, word),
        (word, after),
        (before, case, own),
        (before, distance),
        (after, case),
        (case, case_before, case_after),
        (distance, term_before, term_after),
        (distance, term_before, own),
        (source.word[links], case),
        (source.before[links], distance, term_before >= 0),
        (source.before[capital], distance, term_before >= 0),
    ]
    return np.stack([_hashed(at, *columns) for at, columns in enumerate(templates)])


def prior_scores(words: Array, links: Array, usual: Array, source: SourceCase) -> Array:
    scores = np.zeros((len(words), SHAPES), np.float32)
    scores[:, Shape.UPPER] = -2
    scores[np.arange(len(words)), usual[words] % SHAPES] = 2
    scores[(source.case[links] == _CAPITAL) & (usual[words] == Shape.LOWER), Shape.TITLE] = 3
    return scores


def best_shapes(
    weights: Array, text: Ragged, links: Array, usual: Array, source: SourceCase
) -> Array:
    scores = prior_scores(text.values, links, usual, source)
    if len(weights):
        scores += weights.take(case_features(text, links, usual, source), axis=0).sum(axis=0)
    shapes: Array = scores.argmax(axis=1)
    return shapes


def _hashed(template: int, *columns: Array) -> Array:
    digest: Array = np.full(1, template + 1, np.uint64)
    for column in columns:
        digest = (digest * _MIXER + column.astype(np.uint64)) * _MIXER
    return (digest >> np.uint64(65 - ROWS.bit_length())).astype(np.int32)
