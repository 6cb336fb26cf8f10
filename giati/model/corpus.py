"""The source side of a model's corpus, from which speech gets its graphs and punctuation."""

from typing import NamedTuple

from giati.base.kernel import Array
from giati.base.ragged import Ragged


class Corpus(NamedTuple):
    """`tokens` number the bilingual token that each of `words` is read in.

    `numbers` say which of the source's `copied` words each `NUMBER` was. Format 1 has none.
    """

    words: Array
    tokens: Array
    offsets: Array
    numbers: Array

    @property
    def sentences(self) -> Ragged:
        return Ragged(self.words, self.offsets)
