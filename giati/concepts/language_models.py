"""A language model for each concept, interpolated with a background model of them all."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.model.ngram.automaton import Ngrams, score_words
from giati.model.ngram.estimation import estimate
from giati.text.tokens import fold, split_words
from giati.text.vocabulary import BOUNDARY

_ORDER = 2
_UNSEEN = 1
_LONGEST_SAMPLE = 40


def words_of(text: str) -> list[str]:
    """Without case or marks, so that text reads as speech does. All numbers are alike."""
    return re.findall(r"\w+(?:'\w+)?", re.sub(r"\d+", "0", fold(" ".join(split_words(text)))))


@dataclass(frozen=True)
class LanguageModels:
    """The last of the `ngrams` is the background."""

    words: list[str]
    ngrams: Ngrams

    @classmethod
    def train(cls, texts: Sequence[str], concepts: Array, count: int) -> "LanguageModels":
        sentences = list(map(words_of, texts))
        words = sorted({word for sentence in sentences for word in sentence})
        text, size = _encode(sentences, _symbols(words)), len(words) + _UNSEEN + 1
        parts = [text.take(np.flatnonzero(concepts == concept)) for concept in range(count)]
        return cls(words, Ngrams.join([estimate(part, size, _ORDER) for part in [*parts, text]]))

    @property
    def size(self) -> int:
        """How many symbols each model has."""
        return len(self.words) + _UNSEEN + 1

    def scores(self, texts: Sequence[str], weights: Sequence[float]) -> Array:
        """By weight, text and concept: how much likelier than the background, for each word."""
        text = _encode(list(map(words_of, texts)), self._symbols)
        starts, lengths = text.offsets[:-1] + np.arange(text.size), text.lengths + 1
        count = len(self.ngrams.roots) - 1
        background = score_words(self.ngrams, count, text)
        own, scores = np.array(weights)[:, None], np.empty((len(weights), text.size, count))
        for concept in range(count):
            ratios = np.exp(score_words(self.ngrams, concept, text) - background)
            mixed = np.log(own * ratios + 1 - own)
            scores[:, :, concept] = np.add.reduceat(mixed, starts, axis=1) / lengths
        return scores

    def sample(self, concept: int, count: int) -> list[str]:
        """Sentences of the bigrams that a concept's examples had, and always the same ones."""
        ngrams, chance, sentences = self.ngrams, random.Random(0), []
        start = ngrams.arcs_of(ngrams.roots[concept])["next"][BOUNDARY]
        for _ in range(count):
            state, words = start, list[str]()
            while len(words) < _LONGEST_SAMPLE and len(arcs := ngrams.arcs_of(state)):
                (at,) = chance.choices(range(len(arcs)), np.exp(arcs["score"]).tolist())
                label, state, _ = arcs[at]
                if label <= _UNSEEN:
                    break
                words.append(self.words[label - _UNSEEN - 1])
            sentences.append(" ".join(words))
        return sentences

    @cached_property
    def _symbols(self) -> dict[str, int]:
        return _symbols(self.words)


def _symbols(words: list[str]) -> dict[str, int]:
    return {word: symbol for symbol, word in enumerate(words, _UNSEEN + 1)}


def _encode(sentences: list[list[str]], symbols: dict[str, int]) -> Ragged:
    return Ragged.of([[symbols.get(word, _UNSEEN) for word in words] for words in sentences])
