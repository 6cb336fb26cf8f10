"""The pairs to tune on, in the form that the search and BLEU's counter take."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from giati.base.errors import InputError
from giati.base.kernel import Records
from giati.base.ragged import Ragged, offsets_of
from giati.decoding.search.lattice import linear_lattices
from giati.text.bitext import MAX_TOKENS, Pair
from giati.text.tokens import tokenise
from giati.text.vocabulary import SourceVocabulary, TargetVocabulary
from giati.training.tuning.bleu import pieces, spell

_MOST_PAIRS = 2000  # more would cost time and leave some thirty weights much the same


class DevSet(NamedTuple):
    """`copies` spell the lattices' edges and `words` the target vocabulary, as BLEU's pieces."""

    lattices: Ragged
    copies: Records
    words: Records
    references: Ragged

    @classmethod
    def of(
        cls, pairs: Sequence[Pair], source: SourceVocabulary, target: TargetVocabulary
    ) -> "DevSet":
        sample = pairs[:: len(pairs) // (_MOST_PAIRS + 1) + 1]
        read = [(source.read(left), tokenise(right)) for left, right in sample]
        usable = [pair for pair in read if all(0 < len(side) <= MAX_TOKENS for side in pair)]
        if not usable:
            raise InputError("the dev set has no pair to tune on")
        sentences, references = zip(*usable, strict=True)
        offsets = offsets_of([len(tokens) for tokens in references])
        return cls(
            linear_lattices(Ragged.of([[t.symbol for t in tokens] for tokens in sentences])),
            pieces([token.spelling for token in chain.from_iterable(sentences)]),
            pieces(target.words),
            spell(Ragged(pieces(list(chain.from_iterable(references))), offsets)),
        )
