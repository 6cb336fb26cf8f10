"""How a corpus uses capitals: learning it, and putting it back on lower-case tokens."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

import numpy as np
import regex

from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.text.protected import PLACEHOLDER, TAG
from giati.text.tokens import GLUE, ends_sentence, fold, is_number, is_wordlike, lower

# Abbreviations which a capital follows within one sentence.
TITLES = frozenset(
    [
        "mr",
        "mrs",
        "ms",
        "dr",
        "dra",
        "st",
        "sr",
        "sra",
        "srta",
        "prof",
        "dña",
        "mme",
        "vs",
        "cf",
        "ej",
        "núm",
    ]
)

_LONGEST_UNIT = 4
_SMALL_WORD = regex.compile(r"(?:^| )\p{Lu}?\p{Ll}+(?: |$)")
_NOT_PROSE = regex.compile(rf"{TAG}|{PLACEHOLDER}|\S*[@/\\]\S*")


class Shape(IntEnum):
    LOWER = 0  # or without letters
    TITLE = 1
    UPPER = 2
    MIXED = 3


@dataclass(frozen=True)
class Casing:
    """What capitals depend on besides the word itself."""

    starts_with_capital: bool
    abbreviations: list[str]
    dotless_i: bool = False

    @classmethod
    def learn(cls, sentences: Sequence[Sequence[str]]) -> "Casing":
        capitals = sum(starts_with_capital(tokens) for tokens in sentences)
        # A full stop that is mostly followed by a small letter marks an abbreviation.
        votes: Counter[str] = Counter()
        for tokens in sentences:
            for word, stop, following in zip(tokens, tokens[1:], tokens[2:], strict=False):
                if stop == GLUE + "." and starts_with_capital(tokens):
                    votes[fold(word)] += 1 if following.islower() else -1
        abbreviations = sorted(word for word, vote in votes.items() if vote > 0)
        dotless_i = has_dotless_i([token for tokens in sentences[:1000] for token in tokens])
        return cls(2 * capitals > len(sentences), abbreviations, dotless_i)

    def abbreviates(self, word: str) -> bool:
        """Whether a full stop after this word ends no sentence."""
        return fold(word) in TITLES or fold(word) in self.abbreviations

    def spell(self, token: str, shape: int) -> str:
        """The token in small letters, with a capital, or in capitals."""
        small = lower(token.replace("I", "ı") if self.dotless_i else token)
        if shape == Shape.LOWER:
            return small
        head, rest = (small, "") if shape == Shape.UPPER else (small[0], small[1:])
        head = head.replace("i", "İ") if self.dotless_i else head
        return (head.title() if rest else head.upper()) + rest

    def capitalise(self, tokens: list[str], verbatim: Collection[int]) -> None:
        """Give each sentence its capital, leaving the tokens at `verbatim` as they are."""
        opening = True
        for place, token in enumerate(tokens):
            if token[0] == GLUE:
                if ends_sentence(token):
                    opening = not self.abbreviates(tokens[place - 1])
                elif token == GLUE + ",":
                    opening = False
            elif opening and is_wordlike(token):
                opening = False
                if token.islower() and place not in verbatim:
                    tokens[place] = self.spell(token, Shape.TITLE)


def shape_of(token: str) -> Shape:
    if token.lower() == token:
        return Shape.LOWER
    if token[0].isupper() and token[1:].lower() == token[1:]:
        return Shape.TITLE
    return Shape.UPPER if token.isupper() else Shape.MIXED


def shapes_of(words: Sequence[str]) -> Array:
    return np.array(list(map(shape_of, words)), np.int8)


def openings(text: Ragged, words: Sequence[str]) -> Array:
    """Which tokens of a corpus are the first word of a sentence."""
    is_word, is_terminal = (
        np.array(list(map(test, words))) for test in (is_wordlike, ends_sentence)
    )
    return first_words(text, is_word[text.values], is_terminal[text.values])


def first_words(text: Ragged, is_word: Array, is_terminal: Array) -> Array:
    """The same, from which of the tokens are words and which end a sentence."""
    sentences = np.cumsum(np.roll(is_terminal, 1) | (text.positions == 0))
    places, first = np.flatnonzero(is_word), np.zeros(len(is_word), bool)
    first[places[np.diff(sentences[places], prepend=0) > 0]] = True
    return first


def has_dotless_i(words: Sequence[str]) -> bool:
    """Whether this is a language such as Turkish, in which `I` goes with `ı` and `İ` with `i`."""
    text = "".join(words)
    return 20 * (text.count("ı") + text.count("İ")) > text.count("i") + text.count("I")


def units_by_case(sentences: Iterable[Sequence[str]]) -> set[str]:
    """Units that differ in nothing but case, as `MB` and `Mb` do."""
    spellings: dict[str, set[str]] = {}
    for tokens in sentences:
        for number, unit in pairwise(tokens):
            if number[0].isdigit() and len(unit) <= _LONGEST_UNIT and is_number(number):
                spellings.setdefault(fold(unit), set()).add(unit)
    capitalised = ({unit for unit in each if not unit.islower()} for each in spellings.values())
    return {unit for each in capitalised if len(each) > 1 for unit in each}


def is_in_capitals(line: str) -> bool:
    """Whether a line is a heading in capitals, and not just an acronym such as `PDF`."""
    if _SMALL_WORD.search(line):  # settles most lines
        return False
    letters = "".join(filter(str.isalpha, _NOT_PROSE.sub("", line)))
    return len(letters) > _LONGEST_UNIT and letters.isupper()


def starts_with_capital(text: Iterable[str]) -> bool:
    """Whether the first letter of a string, or of a list of tokens, is a capital."""
    for token in text:
        if token[0].isalpha():
            return token[0].isupper()
    return False


def usual_spellings(sentences: Iterable[Sequence[str]]) -> dict[str, str]:
    """Each folded token's commonest spelling inside a sentence, where capitals are its own."""
    inside: Counter[str] = Counter()
    opening: Counter[str] = Counter()
    for tokens in sentences:
        at_start = True
        for token in tokens:
            (opening if at_start else inside)[token] += 1
            at_start = ends_sentence(token) or (at_start and not is_wordlike(token))
    spellings = {
        fold(token): lower(token) if token.istitle() and token.isalpha() else token
        for token, _ in reversed(opening.most_common())
    }
    return spellings | {fold(token): token for token, _ in reversed(inside.most_common())}
