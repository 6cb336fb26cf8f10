"""Which phrase pairs keep the numbers, placeholders, brackets and quotes of their source.

Arc `k` reads row `nodes[k]` of `phrases` and writes row `k` of `written`.
"""

import re
import zlib
from collections.abc import Sequence
from functools import cache

import numpy as np

from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.text.pairs import QUOTE, Mark, loose_marks, pair_off
from giati.text.protected import is_protected, is_quantity
from giati.text.spoken.numbers import Numbers
from giati.text.tokens import GLUE, fold, is_number
from giati.text.vocabulary import RESERVED, SourceVocabulary

_DIGITS = re.compile(r"(?:(?<!\w)[-−])?\d+")
_SIGN = re.compile(r"[%‰€$£¥]|(?<=\w)\(")
_INNER_QUOTE = re.compile('["“”«»`]')


def keeps_numbers(
    phrases: Ragged,
    source: SourceVocabulary,
    nodes: Array,
    written: Ragged,
    target_words: Sequence[str],
    lang: str | None,
) -> Array:
    """Copies are kept in any case. This checks digits that are words of the model, as in `A4`."""

    def contents(pattern: re.Pattern[str]) -> tuple[Array, Array]:
        sides = (phrases, source.words), (written, target_words)
        read, wrote = (
            rows.holding(_digests(pattern, of)[rows.values]).sums() for rows, of in sides
        )
        return read[nodes], wrote

    (digits_read, digits_written), (signs_read, signs_written) = map(contents, (_DIGITS, _SIGN))
    keeps = digits_read == digits_written
    adding = np.flatnonzero((digits_read == 0) & ~keeps)
    keeps[adding] = _translate_number_words(
        phrases.take(nodes[adding]), source, written.take(adding), target_words, lang
    )
    literal = np.array([is_protected(word) and not is_quantity(word) for word in target_words])
    literal[: len(RESERVED)] = False
    keeps &= written.holding(literal[written.values]).sums() == 0
    result: Array = keeps & ((signs_read == 0) | (signs_read == signs_written))
    return result


def _digests(pattern: re.Pattern[str], words: Sequence[str]) -> Array:
    """For each word, a number whose sum over a phrase stands for all that `pattern` finds."""
    found = ([] if word.isalpha() else pattern.findall(word) for word in words)
    return np.array([sum(zlib.crc32(each.encode()) for each in parts) for parts in found], np.int64)


def _translate_number_words(
    read: Ragged,
    source: SourceVocabulary,
    written: Ragged,
    target_words: Sequence[str],
    lang: str | None,
) -> list[bool]:
    """Whether each of these arcs writes only the numbers that its source says in words."""
    has_digits = np.array([_DIGITS.search(word) is not None for word in target_words])
    numbers = Numbers(
        lang or source.negators.lang, [word for word in target_words if is_number(word)]
    )

    @cache
    def said(phrase: tuple[int, ...]) -> set[str]:
        words = [fold(source.words[word]) for word in phrase]
        learnt = {source.number_words[word] for word in words if word in source.number_words}
        return learnt | {digits for _, _, digits in numbers.readings(words)}

    numerals = written.where(has_digits[written.values]).tolist()
    return [
        len(set(each)) == len(each) and said(tuple(phrase)) >= {target_words[at] for at in each}
        for phrase, each in zip(read.tolist(), numerals, strict=True)
    ]


def keeps_pairs(
    phrases: Ragged,
    source_words: Sequence[str],
    nodes: Array,
    written: Ragged,
    target_words: Sequence[str],
) -> Array:
    """Both sides must leave the same marks open or closed, at the same ends, and lose no pair."""
    loose_read, edges_read, pairs_read = (each[nodes] for each in _marks(phrases, source_words))
    loose_written, edges_written, pairs_written = _marks(written, target_words)
    is_one_word = (phrases.lengths == 1)[nodes]
    keeps: Array = (loose_read == loose_written) & (pairs_read <= pairs_written).all(axis=1)
    keeps &= is_one_word | (edges_read & edges_written)
    return keeps


def _marks(rows: Ragged, words: Sequence[str]) -> tuple[Array, Array, Array]:
    """By row: a digest of its unpaired marks, whether they are at its ends, and its pairs.

    The pairs are counted in two columns: those of brackets, and all.
    """
    marks = [_mark_of(word) for word in words]
    marks[: len(RESERVED)] = [None] * len(RESERVED)
    loose, at_ends = np.zeros(rows.size, np.int64), np.ones(rows.size, bool)
    pairs = np.zeros((rows.size, 2), np.int8)
    is_mark = np.array([mark is not None for mark in marks])
    places = np.flatnonzero(is_mark[rows.values])
    row_ids = np.searchsorted(rows.offsets, places, "right") - 1
    found = Ragged(rows.values[places], np.searchsorted(places, rows.offsets))
    chosen = np.unique(row_ids)
    opening = is_mark[rows.values[rows.offsets[chosen]]].tolist()
    closing = is_mark[rows.values[rows.offsets[chosen + 1] - 1]].tolist()

    @cache
    def summary(symbols: tuple[int, ...], opens: bool, closes: bool) -> tuple[int, bool, int, int]:
        own = [mark for symbol in symbols if (mark := marks[symbol])]
        paired = pair_off(enumerate(own))
        left = sorted(set(range(len(own))).difference(*paired))
        ends = all(
            opens and at == 0 if own[at].opens else closes and at + 1 == len(own) for at in left
        )
        kinds = repr([(QUOTE, own[at].opens) if own[at].is_quote else own[at] for at in left])
        brackets = sum(not own[at].is_quote for at, _ in paired)
        return zlib.crc32(kinds.encode()) * bool(left), ends, brackets, len(paired)

    if len(chosen):
        sequences = map(tuple, found.take(chosen).tolist())
        table = np.array(list(map(summary, sequences, opening, closing)))
        loose[chosen], at_ends[chosen], pairs[chosen] = table[:, 0], table[:, 1], table[:, 2:]
    return loose, at_ends, pairs


def _mark_of(word: str) -> Mark | None:
    """A word that is more than one mark, as `f(a` is, pairs with nothing."""
    if word.isalpha():
        return None
    if (marks := loose_marks(word)) and len(word.strip(GLUE)) == 1:
        return marks[0]
    return Mark(word, True) if marks or len(_INNER_QUOTE.findall(word)) % 2 else None
