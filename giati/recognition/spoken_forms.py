"""A model's corpus as spoken forms: whole words, and the runs of marks between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from giati.base.kernel import Array
from giati.base.numbering import digests, number
from giati.base.ragged import Ragged
from giati.model.model import Model
from giati.text.protected import is_quantity
from giati.text.spoken.context import Context
from giati.text.spoken.numbers import Numbers
from giati.text.tokens import GLUE, detokenise, fold, is_wordlike, tokenise
from giati.text.vocabulary import NUMBER, RESERVED

_NOT_SPEECH = re.compile(r"\[[^][]*\]|<[^<>]*>")  # such as [noise] and <unk>
_SPOKEN_SIGNS = frozenset("%€$£&+°=@")


@dataclass(frozen=True)
class SpokenForms:
    """Each form's `written` tokens and the word that is `said`, which for marks is empty.

    Reserved symbols keep their numbers. `tokens` number each occurrence's bilingual token.
    `numbers` spell each `NUMBER` in turn, if the model has kept them.
    """

    sentences: Ragged
    tokens: Array
    written: list[list[str]]
    said: list[str]
    numbers: list[str]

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
            [model.source.copied[word] for word in model.corpus.numbers.tolist()],
        )

    def running_words(self) -> list[str]:
        said = (self.said[form] for form in self.sentences.values.tolist() if form >= len(RESERVED))
        return list(filter(None, said))

    @property
    def numerals(self) -> list[int]:
        """The forms that are numbers: the category, and those that a translation did not copy."""
        return [NUMBER, *(form for form, word in enumerate(self.said) if is_quantity(word))]

    def numbers_in_context(self) -> Iterator[tuple[str, Context]]:
        """Each number whose spelling is known, with the two words on each side of it."""
        spoken = self.sentences.where(np.array(list(map(bool, self.said)))[self.sentences.values])
        numerals, spellings = set(self.numerals), iter(self.numbers)
        rows = np.unique(spoken.row_ids[np.isin(spoken.values, list(numerals))])
        for forms in spoken.take(rows).tolist():
            words = tuple(self.said[form] for form in forms)
            for at in (at for at, form in enumerate(forms) if form in numerals):
                if token := next(spellings, "") if forms[at] == NUMBER else words[at]:
                    yield token, Context(words[max(at - 2, 0) : at], words[at + 1 : at + 3])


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
