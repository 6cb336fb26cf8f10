"""The words of a model: source text to symbols, and the spellings of target symbols."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from giati.text.casing import Casing, Shape, has_dotless_i, shape_of
from giati.text.endings import cut
from giati.text.hours import form_of
from giati.text.negation import Negators
from giati.text.pairs import loose_marks
from giati.text.protected import is_protected, is_quantity, keeps_order, stands_apart
from giati.text.tokens import (
    GLUE,
    ends_sentence,
    fold,
    is_joiner,
    is_wordlike,
    split_word,
)

# Symbols of every vocabulary. Names and numbers are categories: the translation copies them.
BOUNDARY, NAME, NUMBER = 0, 1, 2
RESERVED = ("</s>", "<unk>", "<number>")
PERCENT = GLUE + "%"


class Role(IntEnum):
    """What a source token asks of its translation, beyond being translated, as bits."""

    TERMINAL = 1  # may end a sentence
    PAIRED = 2  # opens or closes something
    ORDERED = 4  # keeps its order among its like
    NEGATIVE = 8
    PERCENT = 16  # stays by its number
    APART = 32  # takes no ending
    MARK = 64  # is punctuation
    GUESSED = 128
    SUPPLIED = 256  # is a closing mark that the line lacks
    HOUR = 512  # may be written in its other form


class Guess(NamedTuple):
    """An unknown word, and the known words that it was read as."""

    word: str
    read_as: str


class SourceToken(NamedTuple):
    """`shape` is how it was cased. It has a `guess` if it stands for an unknown word."""

    symbol: int
    spelling: str
    is_unknown: bool = False
    role: int = 0
    shape: int = Shape.LOWER
    guess: Guess | None = None


@dataclass(frozen=True)
class SourceVocabulary:
    """`words` are spelt as usual and listed by symbol; `copied` are the known names and numbers.

    `number_words` are those that the corpus translates into digits, such as `noon`.
    `rewritten_hours` is the form of hour that it translates by the other: see `hours`.
    """

    words: list[str]
    copied: list[str]
    inflects: bool = False
    negators: Negators = field(default_factory=Negators)
    number_words: dict[str, str] = field(default_factory=dict)
    rewritten_hours: str | None = None

    def split(self, word: str) -> Iterator[str]:
        """A word's tokens. An unknown one may be a known stem and ending."""
        for token in split_word(word):
            is_whole = not self.inflects or fold(token) in self._symbols
            yield from [token] if is_whole else cut(token, self._symbols) or [token]

    def look_up(self, token: str) -> SourceToken:
        if is_protected(token):
            return self.token(category_of(token), token)
        folded, symbols = fold(token), self._symbols
        if "I" in token and self._has_dotless_i and fold(token.replace("I", "ı")) in symbols:
            folded = fold(token.replace("I", "ı"))
        if usual := self._copied.get(folded):
            return self.token(NAME, usual if token.islower() else token)
        if symbol := symbols.get(token) or symbols.get(folded):
            return self.token(symbol, token)
        return self.token(NAME, token, is_unknown=not _is_mark(token))

    def token(self, symbol: int, spelling: str, is_unknown: bool = False) -> SourceToken:
        role = 0 if spelling.isalpha() else _role_of(spelling)
        if self.negators.of(spelling):
            role |= Role.NEGATIVE
        if symbol == NUMBER and self.rewritten_hours == (form_of(spelling) or ""):
            role |= Role.HOUR
        return SourceToken(symbol, spelling, is_unknown, role, shape_of(spelling))

    @cached_property
    def _symbols(self) -> dict[str, int]:
        return symbols_of(self.words)

    @cached_property
    def _copied(self) -> dict[str, str]:
        return {fold(word): word for word in self.copied}

    @cached_property
    def _has_dotless_i(self) -> bool:
        return has_dotless_i(self.words)


@dataclass(frozen=True)
class TargetVocabulary:
    """`words` are spelt as usual and listed by symbol."""

    words: list[str]
    casing: Casing
    negators: Negators = field(default_factory=Negators)


def symbols_of(words: Sequence[str]) -> dict[str, int]:
    """Each folded word's symbol. A user's `<unk>` is a word like any other.

    Of words that differ only in case, as `MB` and `Mb` may, all but the first go by their spelling.
    """
    symbols: dict[str, int] = {}
    for symbol, word in enumerate(words[len(RESERVED) :], len(RESERVED)):
        if symbols.setdefault(fold(word), symbol) != symbol:
            symbols.setdefault(word, symbol)
    return symbols


def category_of(token: str) -> int:
    return NUMBER if is_quantity(token) else NAME


@lru_cache(1 << 12)
def _role_of(spelling: str) -> int:
    bare = spelling.strip(GLUE)
    return (
        Role.TERMINAL * ends_sentence(spelling)
        | Role.PAIRED * bool(loose_marks(spelling))
        | Role.ORDERED * keeps_order(bare)
        | Role.PERCENT * (spelling == PERCENT)
        | Role.APART * stands_apart(bare)
        | Role.MARK * _is_mark(spelling)
    )


def _is_mark(token: str) -> bool:
    is_attached = GLUE in token and not is_joiner(token)
    return (is_attached or token in "'\"`") and not is_wordlike(token)
