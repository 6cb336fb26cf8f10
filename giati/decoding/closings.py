"""How a sentence closes, which its first words say best: `could you` asks for a question mark."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.model.corpus import Corpus
from giati.model.ngram.automaton import score_sentences
from giati.model.ngram.estimation import estimate
from giati.text.tokens import GLUE, ends_sentence, is_wordlike
from giati.text.vocabulary import Role, SourceToken, SourceVocabulary

_OPENING_WORDS = 2
_MOSTLY_CLOSED = 0.5
_ENOUGH = 5000  # sentences
_SURE = 1.5  # the log-odds against going without
_MARK, _SUPPLIED_MARK = int(Role.MARK), int(Role.MARK | Role.TERMINAL | Role.SUPPLIED)


class Closings:
    """An n-gram of each sentence's first words and last marks. `bare` stands for having none."""

    def __init__(self, sentences: Ragged, marks: Collection[int], bare: int) -> None:
        words = sentences.where(~np.isin(sentences.values, list(marks)))
        lasts = sentences.values[sentences.offsets[1:] - 1]
        closings = np.where(np.isin(lasts, list(marks)), lasts, bare)
        openings = words.where(words.positions < _OPENING_WORDS)
        frames = np.insert(openings.values, openings.offsets[1:], closings)
        offsets = openings.offsets + np.arange(len(openings.offsets))
        self._ngrams = estimate(Ragged(frames, offsets), bare + 1, _OPENING_WORDS + 1)
        self._counts = Counter(closings.tolist())

    @property
    def choices(self) -> list[int]:
        return list(self._counts)

    def log_probabilities(self, sentences: Sequence[Sequence[int]]) -> Array:
        """By sentence and choice of closing, but for a constant in each row."""
        frames = [[*words[:_OPENING_WORDS], each] for words in sentences for each in self._counts]
        return score_sentences(self._ngrams, 0, Ragged.of(frames)).reshape(len(sentences), -1)

    def scores(self, words: Sequence[int]) -> dict[int, float]:
        """The log of how much likelier these words make each closing, but for a constant."""
        scores = self.log_probabilities([words])[0] - np.log(list(self._counts.values()))
        return dict(zip(self._counts, scores.tolist(), strict=True))


class Closer:
    """Gives a line the closing mark that it would have in the corpus, and is read with."""

    def __init__(self, vocabulary: SourceVocabulary, corpus: Corpus) -> None:
        self._vocabulary, self._corpus, self._bare = vocabulary, corpus, len(vocabulary.words)

    def close(self, lines: Sequence[list[SourceToken]]) -> None:
        bare = [line for line in lines if line and not line[-1].role & _MARK]
        if not bare or not self._closings:
            return
        openings = [[each.symbol for each in line[:8] if not each.role & _MARK] for line in bare]
        scores, choices = self._closings.log_probabilities(openings), self._closings.choices
        bare_scores = scores[:, choices.index(self._bare)] if self._bare in choices else -np.inf
        leads = (scores.max(axis=1) - bare_scores).tolist()
        for line, best, lead in zip(bare, scores.argmax(axis=1).tolist(), leads, strict=True):
            if lead > _SURE and ends_sentence(mark := self._vocabulary.words[choices[best]]):
                line.append(SourceToken(choices[best], mark, role=_SUPPLIED_MARK))

    @cached_property
    def _closings(self) -> Closings | None:
        """None if the corpus itself often goes without."""
        words, sentences = self._vocabulary.words, self._corpus.sentences
        marks = [at for at, word in enumerate(words) if GLUE in word and not is_wordlike(word)]
        if np.isin(sentences.values[sentences.offsets[1:] - 1], marks).mean() < _MOSTLY_CLOSED:
            return None
        sample = sentences.take(np.arange(0, sentences.size, sentences.size // _ENOUGH + 1))
        return Closings(sample, set(marks), self._bare)
