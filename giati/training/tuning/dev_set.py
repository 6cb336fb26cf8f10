"""The pairs to tune on, in the form that the search and BLEU's counter take."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from giati.base.errors import InputError
from giati.base.kernel import Records
from giati.base.ragged import Ragged, offsets_of
from giati.decoding.sources import Reader
from giati.model.model import Model
from giati.text.bitext import MAX_TOKENS, Pair
from giati.text.hours import mark_rewrites
from giati.text.tokens import tokenise
from giati.training.tuning.bleu import pieces, spell

_MOST_PAIRS = 2000  # more would cost time and leave some thirty weights much the same


class DevSet(NamedTuple):
    """`copies` spell the lattices' edges and `words` the target vocabulary, as BLEU's pieces."""

    lattices: Ragged
    zones: Records
    copies: Records
    words: Records
    references: Ragged

    @classmethod
    def of(cls, pairs: Sequence[Pair], model: Model) -> "DevSet":
        sample = pairs[:: len(pairs) // (_MOST_PAIRS + 1) + 1]
        read = [(left, tokenise(left), tokenise(right)) for left, right in sample]
        usable = [pair for pair in read if all(0 < len(side) <= MAX_TOKENS for side in pair[1:])]
        if not usable:
            raise InputError("the dev set has no pair to tune on")
        readings = Reader(model).read([line for line, _, _ in usable])
        references = [mark_rewrites(*pair[1:], model.source.rewritten_hours) for pair in usable]
        offsets = offsets_of([len(tokens) for tokens in references])
        return cls(
            readings.lattices,
            readings.zones,
            pieces([token.spelling for token in readings.tokens])[readings.places],
            pieces(model.target.words),
            spell(Ragged(pieces(list(chain.from_iterable(references))), offsets)),
        )
