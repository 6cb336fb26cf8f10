"""Lexical weights: how likely each word is, given the words that it is linked to."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array
from giati.base.numbering import number
from giati.base.ragged import Ragged


class Linked(NamedTuple):
    """The two ends of every link, as places in the whole corpus."""

    source: Array
    target: Array

    @classmethod
    def of(cls, source: Ragged, target: Ragged, links: Ragged) -> "Linked":
        pairs = links.row_ids
        return cls(
            source.offsets[pairs] + links.values["source"],
            target.offsets[pairs] + links.values["target"],
        )


def lexical_scores(words: Array, own: Array, others: Array) -> Array:
    """Each token's log probability given the words linked to it, or given none (Koehn, 2003).

    Link `k` joins the token at `own[k]` to the word `others[k]`.
    """
    pairs, _ = number(words[own], others)
    given_link = np.bincount(pairs)[pairs] / np.bincount(others)[others]
    links = np.bincount(own, minlength=len(words))
    probabilities = np.bincount(own, given_link, len(words)) / np.maximum(links, 1)
    loose = words[links == 0]
    probabilities[links == 0] = np.bincount(loose)[loose] / len(loose)
    scores: Array = np.log(probabilities)
    return scores
