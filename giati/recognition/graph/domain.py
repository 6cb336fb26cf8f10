"""What is said in a model's domain: its corpus as spoken words, its names and its numbers."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from giati.base.numbering import number
from giati.base.ragged import Ragged
from giati.recognition.graph.usual_numbers import usual_numbers
from giati.recognition.spoken_forms import SpokenForms, as_said
from giati.text.protected import is_protected, is_quantity
from giati.text.spoken.numbers import Numbers
from giati.text.vocabulary import NAME, NUMBER, RESERVED

_KNOWN_NUMBER_WEIGHT = 5
# In any domain, an answer may be a number alone. These count for each sentence of the corpus.
_BARE_NUMBERS, _BARE_DIGITS = 0.02, 0.012
_MOST_BARE_DIGITS = 5  # enough for `four` to outweigh a stray sentence `for`


@dataclass(frozen=True)
class Domain:
    """`symbols` of the `sentences` are words, or bilingual tokens that each have one of `words`.

    A word's `opposites` may stand wherever it does.
    """

    sentences: Ragged
    words: list[str]
    names: list[str]
    numbers: list[tuple[str, ...]]
    opposites: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def of(
        cls, forms: SpokenForms, copied: Sequence[str], numbers: Numbers, joint: bool
    ) -> "Domain":
        def spellings(digits: str) -> list[tuple[str, ...]]:
            return numbers.spell(digits) or [(digits,)]

        numbered = {"": NUMBER}  # so that the first word follows the reserved symbols
        rows = [[symbol] for symbol in range(len(RESERVED))]
        for said in forms.said[len(RESERVED) :]:
            words = spellings(said)[0] if is_quantity(said) else said.split()
            rows.append([numbered.setdefault(word, NUMBER + len(numbered)) for word in words])
        words_of = Ragged.of(rows).take(forms.sentences.values)
        plain = np.concatenate([np.arange(len(RESERVED), dtype=np.int32), words_of.values])
        tokens = np.pad(forms.tokens[words_of.row_ids], (len(RESERVED), 0))
        symbols, firsts = number(plain, np.where(joint & (plain > NUMBER), tokens, 0))
        names = [*RESERVED[:NUMBER], *numbered]
        known = [word for word in copied if is_quantity(word)] * _KNOWN_NUMBER_WEIGHT
        usual = usual_numbers(numbers)
        sentences = Ragged(symbols[len(RESERVED) :], words_of.offsets[forms.sentences.offsets])
        bare = Ragged.of([[NUMBER]] * math.ceil(_BARE_NUMBERS * sentences.size * bool(usual)))
        digits = [words for digit in range(11) for words in numbers.spell(str(digit))[:1]]
        return cls(
            sentences.followed_by(bare),
            [names[word] for word in plain[firsts].tolist()],
            sorted({as_said(word) for word in copied if not is_protected(word)}),
            [words for digits in known for words in spellings(digits)] + usual,
        ).with_sentences(digits * min(round(_BARE_DIGITS * sentences.size), _MOST_BARE_DIGITS))

    @classmethod
    def empty(cls) -> "Domain":
        return cls(Ragged.of([]), list(RESERVED), [], [])

    def with_sentences(self, sentences: Sequence[Sequence[str]]) -> "Domain":
        """With more sentences, as spoken words."""
        words = list(self.words)
        symbols = {word: symbol for symbol, word in reversed(list(enumerate(words)))}
        for word in dict.fromkeys(word for sentence in sentences for word in sentence):
            if symbols.setdefault(word, len(words)) == len(words):
                words.append(word)
        more = Ragged.of([[symbols[word] for word in sentence] for sentence in sentences])
        return replace(self, sentences=self.sentences.followed_by(more), words=words)

    def said(self) -> set[tuple[str, ...]]:
        return {tuple(self.words[symbol] for symbol in row) for row in self.sentences.tolist()}

    def vocabulary(self) -> set[str]:
        return {*self.words[len(RESERVED) :], *self.names}.union(
            *self.numbers, *self.opposites.values()
        )

    def within(self, heard: Collection[str]) -> "Domain":
        """With only the words that can be `heard`. In a sentence, any other counts as a name."""
        kept = np.array([word in heard for word in self.words])
        kept[: len(RESERVED)] = True
        symbols = np.where(kept, np.cumsum(kept) - 1, NAME).astype(np.int32)
        return Domain(
            self.sentences.holding(symbols[self.sentences.values]),
            [word for word, keep in zip(self.words, kept, strict=True) if keep],
            [name for name in self.names if name in heard],
            [words for words in self.numbers if all(word in heard for word in words)],
            {word: [x for x in others if x in heard] for word, others in self.opposites.items()},
        )
