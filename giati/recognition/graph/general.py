"""The language at large: the commonest words and pairs of words in a Vosk model's own graph."""

import heapq
import math
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from giati.recognition.acoustics.model import Acoustics

GENERAL_WORDS = 20_000
_PAIRS = 100_000
START = "<s>"


class General(NamedTuple):
    """A bigram model in natural logs. `pairs` and `backoffs` are by the word before, or `START`."""

    words: dict[str, float]
    pairs: dict[str, dict[str, float]]
    backoffs: dict[str, float]

    @classmethod
    def of(cls, acoustics: Acoustics, chosen: Collection[str]) -> "General":
        words = {word: acoustics.general[word] for word in chosen}

        def gain(bigram: tuple[str, str, float]) -> float:
            """How much the model would lose without this pair (Seymore and Rosenfeld, 1996)."""
            before, word, score = bigram
            return math.exp(words.get(before, -3.0) + score) * (score - words[word])

        bigrams = (each for each in acoustics.general_bigrams(words) if each[1] in words)
        pairs: dict[str, dict[str, float]] = {}
        for before, word, score in heapq.nlargest(_PAIRS, bigrams, gain):
            pairs.setdefault(before, {})[word] = score
        backoffs = {
            before: math.log(_rest(after.values()) / _rest([words[word] for word in after]))
            for before, after in pairs.items()
        }
        return cls(words, pairs, backoffs)

    def joined_by(self, counts: Counter[str]) -> "General":
        """With the commonest words of a text, which get half of all the probability."""
        share = math.log((2 if self.words else 1) * counts.total())
        own = {word: math.log(count) - share for word, count in counts.most_common(GENERAL_WORDS)}
        likelier = {
            word: score for word, score in own.items() if score > self.words.get(word, -math.inf)
        }
        return self._replace(words=self.words | likelier)


def _rest(scores: Collection[float]) -> float:
    """The probability that is left for all other words."""
    return max(1 - sum(map(math.exp, scores)), 0.01)
