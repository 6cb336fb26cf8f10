"""A corpus's ordinary words, indexed by their spelling without accents."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from itertools import chain, islice

from giati.text.skeletons import inflects_at_start, skeleton, unaccented

_LAST_CHARACTER = "\U0010ffff"
_ENOUGH_STEMS = 20


class Lexicon:
    """`counts` are by folded word. `spellings` gives the words of each bare, unaccented one."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self.counts = counts
        self.spellings = _grouped(counts, unaccented)
        self._forwards = sorted(self.spellings)
        self._shared_stems: dict[tuple[str, str], int] = {}

    def count(self, bare: str) -> int:
        return sum(self.counts[word] for word in self.spellings.get(bare, ()))

    def starting(self, start: str) -> list[str]:
        return _starting(self._forwards, start)

    def ending(self, end: str) -> list[str]:
        return [word[::-1] for word in _starting(self._backwards, end[::-1])]

    def shared_stems(self, ending: str, other: str) -> int:
        """How many stems take both endings, up to `_ENOUGH_STEMS`."""
        if (ending, other) not in self._shared_stems:
            shorter, longer = sorted((ending, other), key=len)
            words = _starting(self._backwards, longer[::-1])
            stems = (word[: len(longer) - 1 : -1] for word in words)
            shared = (stem for stem in stems if stem + shorter in self.spellings)
            self._shared_stems[ending, other] = len(list(islice(shared, _ENOUGH_STEMS)))
        return self._shared_stems[ending, other]

    @cached_property
    def has_prefixes(self) -> bool:
        return inflects_at_start(self._forwards)

    @cached_property
    def by_skeleton(self) -> dict[str, tuple[str, ...]]:
        return _grouped(self.counts, skeleton)

    def sharing_an_edge(self, bones: str) -> list[str]:
        """The skeletons that begin or end as this one does."""
        found = (self._by_edge.get(edge, ()) for edge in _edges(bones))
        return list(dict.fromkeys(chain.from_iterable(found)))

    @cached_property
    def _by_edge(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for bones in self.by_skeleton:
            for edge in _edges(bones):
                index[edge].append(bones)
        return index

    @cached_property
    def _backwards(self) -> list[str]:
        return sorted(" ".join(self._forwards)[::-1].split())


def _starting(words: list[str], start: str) -> list[str]:
    return words[bisect_left(words, start) : bisect_left(words, start + _LAST_CHARACTER)]


def _edges(bones: str) -> tuple[str, str]:
    """A last vowel often changes with the tense, so the letters before it stand for the end."""
    return bones[:3] + "-", "-" + bones[-3:-1]


def _grouped(words: Collection[str], simplify: Callable[[str], str]) -> dict[str, tuple[str, ...]]:
    groups: dict[str, tuple[str, ...]] = {}
    for word, key in zip(words, simplify(" ".join(words)).split(), strict=True):
        groups[key] = (*groups[key], word) if key in groups else (word,)
    return groups
