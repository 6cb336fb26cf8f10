"""Letters as phones, for a language that has no lexicon."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from giati.base.kernel import Array
from giati.recognition.acoustics.phones import PLACES, Phones, Variants

SILENCE = 1
# After a letter's four variants come three that sound like its first three, but that Kaldi takes
# for whole words. A word that is spelt out is made of those, as each of its letters has a label.
_PHONES_A_LETTER = len(PLACES) + 3
_PDFS_A_LETTER = len(PLACES) + 1  # one to enter it in each place, and one to stay in it
_LETTER = re.compile("([^\u0300-\u036f])([\u0300-\u036f]*)")


def letters_of(word: str) -> list[str]:
    """Each with its accents. What is neither a letter nor a vowel sign is not said."""
    found = _LETTER.findall(unicodedata.normalize("NFD", word))
    return [base + accents for base, accents in found if unicodedata.category(base)[0] in "LM"]


class Alphabet:
    def __init__(self, letters: Sequence[str]) -> None:
        self.letters = list(letters)
        firsts = range(SILENCE + 1, SILENCE + 1 + _PHONES_A_LETTER * len(letters), _PHONES_A_LETTER)
        self._sounds = dict(zip(letters, firsts, strict=True))
        for letter, sound in list(self._sounds.items()):  # for accents that training did not meet
            self._sounds.setdefault(letter[0], sound)
        variants = {first: Variants(*range(first, first + len(PLACES))) for first in firsts}
        size = firsts.stop
        self.phones = Phones(np.tile(np.arange(size) - 1, (size, 1)), variants, SILENCE, {}, {})

    @classmethod
    def of(cls, words: Iterable[str]) -> "Alphabet":
        return cls(sorted({letter for word in words for letter in letters_of(word)}))

    def pronounce(self, words: Iterable[str]) -> dict[str, list[tuple[int, ...]]]:
        """Of those words that have only its letters, and no digits."""
        spelt = {word: self._sounds_of(word) for word in words if not any(map(str.isdigit, word))}
        return {
            word: [self.phones.in_word(sounds)]
            for word, sounds in spelt.items()
            if sounds and all(sounds)
        }

    def piece(self, letter: str, opens: bool, closes: bool) -> tuple[int, ...]:
        """A letter's phone within a word that is spelt out."""
        (sound,) = self._sounds_of(letter)
        place = (
            "singleton"
            if opens and closes
            else "begin"
            if opens
            else "end"
            if closes
            else "internal"
        )
        return (sound + PLACES.index(place) + len(PLACES) * (place != "singleton"),)

    @property
    def places(self) -> list[str]:
        """Of each phone from 1 on, as `word_boundary.int` has them."""
        return ["nonword", *[*PLACES, *["singleton"] * 3] * len(self.letters)]

    @property
    def pdfs(self) -> Array:
        """The entering and the looping pdf of each phone from 1 on."""
        firsts = 1 + _PDFS_A_LETTER * np.arange(len(self.letters))[:, None]
        entering = firsts + np.arange(_PHONES_A_LETTER) % len(PLACES)
        looping = np.broadcast_to(firsts + len(PLACES), entering.shape)
        return np.vstack([[0, 0], np.column_stack([entering.ravel(), looping.ravel()])])

    @property
    def factors(self) -> Array:
        """For each pdf, which traits it has: its letter, that without accents, and its place."""
        traits: list[list[object]] = [["silence"]]
        for letter in self.letters:
            for place in [*PLACES, "loop"]:
                shared = [(part, place == "loop") for part in (letter + "=", letter[0], letter[1:])]
                traits.append([(letter, place), place, *shared])
        columns = {
            trait: at for at, trait in enumerate(dict.fromkeys(t for row in traits for t in row))
        }
        table = np.zeros((len(traits), len(columns)), np.float32)
        for row, own in enumerate(traits):
            table[row, [columns[trait] for trait in own]] = 1
        return table

    def _sounds_of(self, word: str) -> list[int]:
        known = self._sounds
        return [known.get(letter) or known.get(letter[0], 0) for letter in letters_of(word)]
