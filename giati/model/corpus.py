"""The source side of a model's corpus, from which speech gets its graphs and punctuation."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.text.vocabulary import NUMBER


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

    def first(self, count: int) -> "Corpus":
        """The corpus of its first `count` sentences."""
        end = self.offsets[count]
        numbers = self.numbers[: np.count_nonzero(self.words[:end] == NUMBER)]
        return Corpus(self.words[:end], self.tokens[:end], self.offsets[: count + 1], numbers)
