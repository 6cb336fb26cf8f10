"""How a sentence closes, which its first words say best: `could you` asks for a question mark."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from giati.base.ragged import Ragged
from giati.model.ngram.automaton import score_sentences
from giati.model.ngram.estimation import estimate

_OPENING_WORDS = 2


class Closings:
    """An n-gram of each sentence's first words and last marks. `bare` stands for having none."""

    def __init__(self, sentences: Ragged, marks: Collection[int], bare: int) -> None:
        words = sentences.where(~np.isin(sentences.values, list(marks)))
        lasts = sentences.values[sentences.offsets[1:] - 1].tolist()
        closings = [last if last in marks else bare for last in lasts]
        openings = words.where(words.positions < _OPENING_WORDS).tolist()
        frames = Ragged.of([[*a, b] for a, b in zip(openings, closings, strict=True)])
        self._ngrams = estimate(frames, bare + 1, _OPENING_WORDS + 1)
        self._counts = Counter(closings)

    def scores(self, words: Sequence[int]) -> dict[int, float]:
        """The log of how much likelier these words make each closing, but for a constant."""
        frames = Ragged.of([[*words[:_OPENING_WORDS], closing] for closing in self._counts])
        scores = score_sentences(self._ngrams, 0, frames) - np.log(list(self._counts.values()))
        return dict(zip(self._counts, scores.tolist(), strict=True))
