"""Each source word's bilingual token, for a search that reads the source in order."""

from collections.abc import Sequence

import numpy as np

from giati.base.numbering import digests, number
from giati.base.ragged import Ragged, offsets_of
from giati.model.corpus import Corpus
from giati.text.bitext import Bitext
from giati.training.estimation.lexicon import Linked
from giati.training.estimation.monotone import segment_tokens


def source_corpus(
    bitext: Bitext, links: Ragged, plain: bool, numbers: Sequence[int] = ()
) -> Corpus:
    """A plain model's word writes those that have waited for it, a full model's only its own."""
    words = bitext.source.values
    if plain:
        written = segment_tokens(bitext, links, np.ones(len(words), bool))[0].target
    else:
        linked = Linked.of(bitext.source, bitext.target, links)
        targets = bitext.target.values[linked.target[np.argsort(linked.source, kind="stable")]]
        written = Ragged(targets, offsets_of(np.bincount(linked.source, minlength=len(words))))
    tokens, offsets = number(words, digests(written))[0], bitext.source.offsets
    return Corpus(words.astype(np.int32), tokens, offsets, np.array(numbers, np.int32))
