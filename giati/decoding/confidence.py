"""How sure a translator is, from how far an n-best list agrees with its first entry."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:  # at run time it would bring numba in, which `qe` seldom needs
    from giati.decoding.translation import Translation

RIVALS = 30
# Tuned scores are far too sure of themselves to be taken as log probabilities.
_SENTENCE_SHARPNESS, _WORD_SHARPNESS = 0.1, 0.25
_MARKS = re.compile(r"^\W+|\W+$")


class Confidence(NamedTuple):
    """From 0 to 100. `probability` is the posterior, as a geometric mean over the words."""

    sentence: float
    probability: float
    words: tuple[float, ...]


def confidence(lists: Sequence[Sequence[Translation]]) -> Confidence:
    """Of the best translations of successive utterances, given an n-best list for each."""
    if not (lists := [nbest for nbest in lists if nbest[0].text]):
        return Confidence(0.0, 0.0, ())
    sentences, probabilities, words = zip(*map(_judge, lists), strict=True)
    sizes = [len(nbest[0].text) for nbest in lists]
    scores = tuple(score for each in words for score in each)
    return Confidence(fmean(sentences, sizes), fmean(probabilities, sizes), scores)


def held(translation: str, others: Sequence[str]) -> NDArray[np.bool_]:
    """For each other text, whether it has each word. Case and marks do not count; repeats do."""
    words = [[word] for word in _bare(translation)]
    rows = [matched_words(words, _bare(other)) for other in others]
    return np.array(rows, bool).reshape(len(others), len(words))


def matched_words(words: Sequence[Sequence[str]], tokens: Sequence[str]) -> list[bool]:
    """Whether each word, given as its own tokens, is among `tokens`. Each of those serves once."""
    unused, matched = Counter(tokens), []
    for pieces in words:
        matched.append(all(unused[piece] >= pieces.count(piece) for piece in pieces))
        if matched[-1]:
            for piece in pieces:
                unused[piece] -= 1
    return matched


def _judge(nbest: Sequence[Translation]) -> Confidence:
    """A word that was carried over untranslated has no alternative, yet no claim to be right."""
    best, texts = nbest[0], [entry.text for entry in nbest]
    if best.concept:
        sure = 100 * float(np.exp(best.score))
        return Confidence(sure, sure, (sure,) * len(best.text.split()))
    lead = np.array([entry.score - best.score for entry in nbest])
    unknown = held(best.text, [" ".join(best.unknown)])[0]
    words = np.average(held(best.text, texts), 0, np.exp(_WORD_SHARPNESS * lead))
    likeness = [_chrf().sentence_score(best.text, [text]).score for text in texts]
    agreement = np.average(likeness, 0, np.exp(_SENTENCE_SHARPNESS * lead))
    return Confidence(
        float(agreement * (1 - unknown.mean() / 2)),
        100 * float(np.exp(lead).sum() ** (-1 / len(words))),
        tuple((100 * np.where(unknown, words / 4, words)).tolist()),
    )


def _bare(text: str) -> list[str]:
    return [_MARKS.sub("", word).casefold() for word in text.split()]


@cache
def _chrf() -> Any:
    from sacrebleu.metrics.chrf import CHRF  # slow to import

    return CHRF()
