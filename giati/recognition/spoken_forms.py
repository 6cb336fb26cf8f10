"""A model's corpus as spoken forms: whole words, and the runs of marks between them."""

import re
from dataclasses import dataclass

import numpy as np

from giati.base.kernel import Array
from giati.base.numbering import digests, number
from giati.base.ragged import Ragged
from giati.model.model import Model
from giati.text.spoken.numbers import Numbers
from giati.text.tokens import GLUE, detokenise, fold, is_wordlike, tokenise
from giati.text.vocabulary import RESERVED

_NOT_SPEECH = re.compile(r"\[[^][]*\]|<[^<>]*>")  # such as [noise] and <unk>
_SPOKEN_SIGNS = frozenset("%€$£&+°=@")


@dataclass(frozen=True)
class SpokenForms:
    """Each form's `written` tokens and the word that is `said`, which for marks is empty.

    Reserved symbols keep their numbers. `tokens` number each occurrence's bilingual token.
    """

    sentences: Ragged
    tokens: Array
    written: list[list[str]]
    said: list[str]

    @classmethod
    def of(cls, model: Model) -> "SpokenForms":
        words, text = model.source.words, model.corpus.sentences
        starts = ~_continues(words, text)
        edges = np.append(np.flatnonzero(starts), len(starts))
        reserved = Ragged.of([[symbol] for symbol in range(len(RESERVED))])
        groups = reserved.followed_by(Ragged(text.values, edges))
        numbers, firsts = number(digests(groups))
        written = [[words[symbol] for symbol in group] for group in groups.take(firsts).tolist()]
        return cls(
            text.where(starts).holding(numbers[len(RESERVED) :]),
            number(digests(Ragged(model.corpus.tokens, edges)))[0],
            written,
            [as_said(detokenise(tokens)) if is_said(tokens[0]) else "" for tokens in written],
        )

    def running_words(self) -> list[str]:
        said = (self.said[form] for form in self.sentences.values.tolist() if form >= len(RESERVED))
        return list(filter(None, said))


def as_said(word: str) -> str:
    """A word as a recogniser's vocabulary spells it."""
    return fold(word)


def spoken_words(line: str, numbers: Numbers) -> list[str]:
    """A written line as a recogniser would give it, with its numbers in their commonest words."""
    words: list[str] = []
    for token in filter(is_said, tokenise(_NOT_SPEECH.sub(" ", line))):
        spellings = numbers.spell(token)
        words += spellings[0] if spellings else as_said(token.strip(GLUE)).split()
    return words


def _continues(words: list[str], text: Ragged) -> Array:
    """Whether each token is a mark after a mark, or the ending of the stem before it."""
    is_mark = np.array([not is_said(word) for word in words])[text.values]
    is_stem = np.array([word.isalpha() for word in words])[text.values]
    is_ending = np.array([word[0] == GLUE and word[1:].isalpha() for word in words])[text.values]
    follows: Array = (is_mark & np.roll(is_mark, 1)) | (is_ending & np.roll(is_stem, 1))
    return follows & (text.positions > 0)


def is_said(token: str) -> bool:
    return is_wordlike(token) or token.strip(GLUE) in _SPOKEN_SIGNS
