"""How well what was heard fits a model's corpus, and whether it lies outside the domain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.model.ngram.automaton import Ngrams, score_sentences
from giati.model.ngram.estimation import estimate
from giati.recognition.spoken_forms import SpokenForms, as_said
from giati.recognition.vosk.listener import Utterance
from giati.text.spoken.numbers import Numbers
from giati.text.vocabulary import NAME, NUMBER, RESERVED, category_of

_ORDER, _HELD_OUT_EVERY, _MOST_SENTENCES = 3, 5, 50_000
_NUMBERS_WITH_NAMES = [*range(100), *range(100, 1001, 100), 1_000_000]
# Tuned on dev speech.
_MOST_SURPRISE = 0.6
_LEAST_GAP = 2.0  # a very small corpus predicts its own sentences no better than chance


class Evidence(NamedTuple):
    """What speaks for or against a transcript.

    `unknown` is the share of its `words` that the corpus lacks, spelt-out ones included.
    `surprise` is its log perplexity, scaled so that held-out sentences of the corpus have 0, and a
    blind guess among the corpus's words has 1.
    `margin` is the recogniser's lead, in log score, over its next transcript; None if it had none.
    """

    words: int
    unknown: float
    surprise: float
    margin: float | None

    @property
    def outside_domain(self) -> bool:
        return self.surprise > _MOST_SURPRISE


class DomainModel:
    """An n-gram of a corpus as it is said, in which a number of any length is one symbol."""

    def __init__(self, forms: SpokenForms, copied: Sequence[str], numbers: Numbers) -> None:
        spellings = (each for n in _NUMBERS_WITH_NAMES for each in numbers.spell(str(n))[:1])
        self._symbols = {word: NUMBER for words in spellings for word in words}
        rows = [[symbol] for symbol in range(len(RESERVED))]
        for form, said in enumerate(forms.said[len(RESERVED) :], len(RESERVED)):
            symbol = NUMBER if category_of(said) == NUMBER else form
            rows.append([self._symbols.setdefault(said, symbol)] if said else [])
        self._symbols = dict.fromkeys(map(as_said, copied), NAME) | self._symbols
        self._unknown = len(rows)
        size = forms.sentences.size
        corpus = forms.sentences.take(np.arange(0, size, 1 + size // _MOST_SENTENCES))
        words = Ragged.of(rows).take(corpus.values)
        sentences = _merge_numbers(Ragged(words.values, words.offsets[corpus.offsets]))
        self._ngrams = self._estimate(sentences)
        is_held = np.arange(sentences.size) % _HELD_OUT_EVERY == 0
        held, rest = (sentences.take(np.flatnonzero(each)) for each in (is_held, ~is_held))
        self._own = _log_perplexities(self._estimate(rest if rest.size else held), held).mean()
        self._gap = max(np.log(len(np.unique(sentences.values)) + 1) - self._own, _LEAST_GAP)

    def evidence(self, utterance: Utterance, transcript: str) -> Evidence:
        """For one of the utterance's hypotheses."""
        symbols = [self._symbols.get(word, self._unknown) for word in transcript.split()]
        [log_perplexity] = _log_perplexities(self._ngrams, _merge_numbers(Ragged.of([symbols])))
        rivals = [score for text, score in utterance.hypotheses if text != transcript]
        return Evidence(
            len(symbols),
            symbols.count(self._unknown) / len(symbols),
            float((log_perplexity - self._own) / self._gap),
            dict(utterance.hypotheses)[transcript] - max(rivals) if rivals else None,
        )

    def _estimate(self, sentences: Ragged) -> Ngrams:
        return estimate(sentences, self._unknown + 1, _ORDER)


def _merge_numbers(sentences: Ragged) -> Ragged:
    is_number = sentences.values == NUMBER
    return sentences.where(~(is_number & np.roll(is_number, 1) & (sentences.positions > 0)))


def _log_perplexities(ngrams: Ngrams, sentences: Ragged) -> Array:
    return np.asarray(-score_sentences(ngrams, 0, sentences) / (sentences.lengths + 1))
