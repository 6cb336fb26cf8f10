"""A parallel corpus as symbols."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.text.casing import Casing, has_dotless_i, shape_of, units_by_case, usual_spellings
from giati.text.hours import mark_rewrites, rewritten_form
from giati.text.tokens import fold, split_word, split_words
from giati.text.vocabulary import RESERVED, symbols_of

log = logging.getLogger(__name__)

Pair = tuple[str, str]

MAX_TOKENS = 250
MAX_PAIRS = 2_000_000


@dataclass(frozen=True)
class Bitext:
    """The usable pairs of a corpus. `lines` are their places among all of its pairs.

    `shapes` say how each source token and each target token was cased.
    """

    source: Ragged
    target: Ragged
    source_words: list[str]
    target_words: list[str]
    casing: Casing
    lines: Array
    shapes: tuple[Array, Array]
    rewritten_hours: str | None

    @classmethod
    def of(cls, pairs: Sequence[Pair], with_hours: bool = False) -> "Bitext":
        if len(pairs) > MAX_PAIRS:
            raise InputError(f"the corpus has {len(pairs):,} pairs; the limit is {MAX_PAIRS:,}")
        sources, targets = (_tokenise(pair[side] for pair in pairs) for side in (0, 1))
        lines = _usable_lines(sources, targets)
        sources, targets = [sources[line] for line in lines], [targets[line] for line in lines]
        if hours := rewritten_form(sources, targets) if with_hours else None:
            targets = list(map(partial(mark_rewrites, form=hours), sources, targets))
        source, source_words, source_shapes = _encode(sources)
        target, target_words, target_shapes = _encode(targets)
        casing, shapes = Casing.learn(targets), (source_shapes, target_shapes)
        return cls(
            source, target, source_words, target_words, casing, np.array(lines), shapes, hours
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


def _with_dotless_i(token: str) -> str:
    """Folding knows no language, and would take the `I` of `Işık` for that of `i`."""
    return "ı" + token[1:] if token[0] == "I" and token.istitle() else token


def _encode(sentences: list[list[str]]) -> tuple[Ragged, list[str], Array]:
    """The sentences as symbols, the words of those, and each token's shape."""
    if has_dotless_i([token for tokens in sentences[:1000] for token in tokens]):
        sentences = [[_with_dotless_i(token) for token in tokens] for tokens in sentences]
    spellings = usual_spellings(sentences)
    words = [*RESERVED, *(spellings[folded] for folded in sorted(spellings))]
    words += sorted(units_by_case(sentences).difference(words))
    symbols = symbols_of(words)
    symbol_of = cache(lambda token: symbols.get(token) or symbols[fold(token)])
    shapes = np.fromiter(map(cache(shape_of), chain.from_iterable(sentences)), np.int8)
    return Ragged.of([list(map(symbol_of, tokens)) for tokens in sentences]), words, shapes
