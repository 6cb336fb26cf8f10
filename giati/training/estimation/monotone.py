"""GIATI's segmentation: each pair as a string of bilingual tokens, in the order of the source."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, kernel
from giati.base.numbering import digests, number
from giati.base.ragged import Ragged, offsets_of, row
from giati.model.transducer import NO_LINK
from giati.text.bitext import Bitext
from giati.text.vocabulary import BOUNDARY, NAME, NUMBER


class Tokens(NamedTuple):
    """Token `k` reads row `k` of `source` and writes row `k` of `target`, which may be empty."""

    source: Ragged
    target: Ragged

    def take(self, tokens: Array) -> "Tokens":
        return Tokens(self.source.take(tokens), self.target.take(tokens))

    def followed_by(self, other: "Tokens") -> "Tokens":
        return Tokens(self.source.followed_by(other.source), self.target.followed_by(other.target))

    def distinct(self) -> tuple["Tokens", Array]:
        """The different tokens in order of appearance, and which of them each token is."""
        numbers, firsts = number(digests(self.source), digests(self.target))
        return self.take(firsts), numbers


# Every model has these, so that a reserved word's symbol is also its token's.
RESERVED_TOKENS = Tokens(
    Ragged.of([[BOUNDARY], [NAME], [NUMBER]]), Ragged.of([[], [NAME], [NUMBER]])
)


def segment_tokens(bitext: Bitext, links: Ragged, starts: Array) -> tuple[Tokens, Array]:
    """A token for each source segment of the corpus, which `starts` marks by its first word.

    Also, for each word written, the place in its token of the word that it is linked to.
    """
    segments = Ragged(bitext.source.values, np.append(np.flatnonzero(starts), len(starts)))
    linked = _linked(bitext.source, bitext.target, links)
    is_copy = np.isin(bitext.target.values, (NAME, NUMBER))
    # A word waits for those before it, but only the token that reads a name or number can copy it.
    own = segments.row_ids[linked]
    writer = np.where(is_copy, own, np.maximum.accumulate(own))
    order = np.argsort(writer, kind="stable")
    offsets = offsets_of(np.bincount(writer, minlength=segments.size))
    copied = np.where(writer == own, segments.positions[linked], NO_LINK)
    return Tokens(segments, Ragged(bitext.target.values[order], offsets)), copied[order]


@kernel
def _linked(source: Ragged, target: Ragged, links: Ragged) -> Array:
    """The last source word that each target word needs. An unlinked word goes with the next."""
    linked = np.full(len(target.values), -1)
    for pair in range(len(source.offsets) - 1):
        for link in row(links, pair):
            linked[target.offsets[pair] + link.target] = source.offsets[pair] + link.source
        following = source.offsets[pair + 1] - 1
        for place in range(target.offsets[pair + 1] - 1, target.offsets[pair] - 1, -1):
            following = linked[place] = following if linked[place] < 0 else linked[place]
    return linked
