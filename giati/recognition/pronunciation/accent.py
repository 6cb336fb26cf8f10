"""Saying any phoneme with the sounds that an acoustic model has."""

from collections.abc import Mapping, Sequence
from functools import cache

from giati.recognition.pronunciation.identification import Sounds
from giati.recognition.pronunciation.ipa import distance, letters

# What an English model hears in a foreign phoneme's place, the likeliest first.
HEARD_IN_ENGLISH = {
    "a": "ɑ ʌ",
    "e": "eɪ ɛ",
    "o": "oʊ ɔ",
    "p": "p b",  # English takes a stop without aspiration for a voiced one
    "t": "t d",
    "k": "k ɡ",
    "β": "b v",
    "ð": "d ð",
    "ɣ": "ɡ",
    "θ": "s θ",
    "x": "h",
    "ɲ": "nj",
    "ʎ": "j dʒ",
    "ʝ": "j dʒ",
    "ɟ": "j dʒ",
    "c": "tʃ tj",
    "r": "ɹ",
    "ɾ": "ɹ d l",
}
_MAX_VARIANTS = 6


class Accent:
    """`known` gives the sounds of the model's own phonemes, the commonest first."""

    def __init__(self, known: Mapping[str, Sounds], substitutes: Mapping[str, str]) -> None:
        self._known, self._substitutes = known, substitutes
        self._unmarked: dict[str, Sounds] = {}
        for phoneme, sounds in known.items():
            if sounds and letters(phoneme):
                self._unmarked.setdefault(letters(phoneme), sounds)
        self._choices = cache(self._choose)

    def say(self, phonemes: Sequence[str]) -> list[Sounds]:
        """The ways to say a word that stray least from each phoneme's first choice."""
        ways: list[tuple[int, Sounds]] = [(0, ())]
        for phoneme in phonemes:
            choices = list(enumerate(self._choices(phoneme)))
            ways = [(cost + rank, said + more) for cost, said in ways for rank, more in choices]
            ways = sorted(ways, key=lambda way: way[0])[:_MAX_VARIANTS]
        return [sounds for _, sounds in ways if sounds]

    def _choose(self, phoneme: str) -> list[Sounds]:
        if substitutes := self._substitutes.get(letters(phoneme)):
            return [self._nearest(substitute) for substitute in substitutes.split()]
        if phoneme in self._known:
            return [self._known[phoneme]]
        return [self._nearest(letters(phoneme))]

    def _nearest(self, phoneme: str) -> Sounds:
        if phoneme in self._unmarked:
            return self._unmarked[phoneme]
        if len(phoneme) != 1:
            return tuple(sound for letter in phoneme for sound in self._choices(letter)[0])
        simple = (known for known in self._unmarked if len(known) == 1)
        nearest = min(simple, key=lambda known: distance(phoneme, known), default="")
        return self._unmarked.get(nearest, ())
