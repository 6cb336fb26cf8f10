"""A parallel corpus as symbols."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.text.casing import Casing, usual_spellings
from giati.text.tokens import fold, split_word, split_words
from giati.text.vocabulary import RESERVED, symbols_of

log = logging.getLogger(__name__)

Pair = tuple[str, str]

MAX_TOKENS = 250
MAX_PAIRS = 2_000_000


@dataclass(frozen=True)
class Bitext:
    """The usable pairs of a corpus. `lines` are their places among all of its pairs."""

    source: Ragged
    target: Ragged
    source_words: list[str]
    target_words: list[str]
    casing: Casing
    lines: Array

    @classmethod
    def of(cls, pairs: Sequence[Pair]) -> "Bitext":
        if len(pairs) > MAX_PAIRS:
            raise InputError(f"the corpus has {len(pairs):,} pairs; the limit is {MAX_PAIRS:,}")
        sources, targets = (_tokenise(pair[side] for pair in pairs) for side in (0, 1))
        lines = _usable_lines(sources, targets)
        sources, targets = [sources[line] for line in lines], [targets[line] for line in lines]
        (source, source_words), (target, target_words) = _encode(sources), _encode(targets)
        return cls(
            source, target, source_words, target_words, Casing.learn(targets), np.array(lines)
        )


def _tokenise(lines: Iterable[str]) -> list[list[str]]:
    split = cache(split_word)
    return [list(chain.from_iterable(map(split, split_words(line)))) for line in lines]


def _usable_lines(sources: list[list[str]], targets: list[list[str]]) -> list[int]:
    sizes = [sorted(map(len, pair)) for pair in zip(sources, targets, strict=True)]
    lines = [line for line, (least, most) in enumerate(sizes) if least and most <= MAX_TOKENS]
    empty = sum(not least for least, _ in sizes)
    long = len(sizes) - len(lines) - empty
    skipped = f"{empty} with an empty side and {long} of more than {MAX_TOKENS} tokens"
    if not lines:
        raise InputError(f"the corpus has no pair to train on ({skipped})")
    if empty or long:
        log.warning("Skipped %d of %d pairs: %s", empty + long, len(sizes), skipped)
    return lines


def _encode(sentences: list[list[str]]) -> tuple[Ragged, list[str]]:
    spellings = usual_spellings(sentences)
    words = [*RESERVED, *(spellings[folded] for folded in sorted(spellings))]
    symbols = symbols_of(words)
    symbol_of = cache(lambda token: symbols[fold(token)])
    return Ragged.of([list(map(symbol_of, tokens)) for tokens in sentences]), words
