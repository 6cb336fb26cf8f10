"""Words as the metrics count them, and the distance from a sentence to its references."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

Words = Sequence[str]

_13A = Tokenizer13a()  # type: ignore[no-untyped-call]


class Edits(NamedTuple):
    """The errors against the nearest reference, its length in words, and which one it is."""

    errors: int
    length: int
    reference: int


def tokenise(text: str, lowercase: bool = False) -> list[str]:
    """The tokens of mteval-v13a, which BLEU uses: most punctuation stands apart."""
    return list(chain.from_iterable(map(_pieces, (text.lower() if lowercase else text).split())))


@lru_cache(maxsize=2**16)
def _pieces(word: str) -> Words:
    """No rule of 13a looks across a space, so each distinct word is cut only once."""
    return (word,) if word.isalnum() else tuple(_13A(word).split())


def word_edits(
    words: Words,
    references: Sequence[Words],
    distance: Callable[[Words, Words], int] = Levenshtein.distance,
) -> Edits:
    """The fewest words to substitute, insert and delete. Of equally near references, the longest.

    An empty reference counts only if all are empty.
    """
    usable = [(at, each) for at, each in enumerate(references) if each] or [(0, ())]
    edits = (Edits(distance(words, each), len(each), at) for at, each in usable)
    return min(edits, key=lambda each: (each.errors, -each.length))


def unordered_distance(words: Words, reference: Words) -> int:
    """The edit distance if words could be moved for nothing."""
    return max(len(words), len(reference)) - (Counter(words) & Counter(reference)).total()
