"""Phones, pronunciations, and the transducer from the one to words."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from giati.recognition.pronunciation.espeak import phonemise
from recipes.acoustic_model import LANGS
from recipes.acoustic_model.kaldi import Kaldi
from recipes.acoustic_model.text import Phrase

Pronunciations = dict[tuple[str, str], tuple[str, ...]]  # by language and word
Entry = tuple[int, Sequence[int]]  # a word and its phones

SILENCE = 1
POSITIONS = {"B": "begin", "E": "end", "I": "internal", "S": "singleton"}
_EVEN_ODDS = math.log(2)


def pronounce(phrases: Sequence[Phrase]) -> Pronunciations:
    pronunciations: Pronunciations = {}
    for lang in LANGS:
        words = sorted({word for phrase in phrases if phrase.lang == lang for word in phrase.words})
        for word, phonemes in zip(words, phonemise(words, lang), strict=True):
            pronunciations[lang, word] = phonemes
    return pronunciations


class Phones:
    """Each phoneme in four word positions. They sound alike, and serve only to time words."""

    def __init__(self, pronunciations: Pronunciations) -> None:
        self.phonemes = sorted({phoneme for said in pronunciations.values() for phoneme in said})
        names = [f"{phoneme}_{position}" for phoneme in self.phonemes for position in POSITIONS]
        self.ids = {name: number for number, name in enumerate(["<eps>", "SIL", *names])}

    def placed(self, phonemes: Sequence[str]) -> tuple[int, ...]:
        positions = "S" if len(phonemes) == 1 else f"B{'I' * (len(phonemes) - 2)}E"
        return tuple(self.ids[f"{p}_{at}"] for p, at in zip(phonemes, positions, strict=True))

    def unplaced(self, phonemes: Sequence[str]) -> tuple[int, ...]:
        """All as if inside a word, which keeps training's denominator graph small."""
        return tuple(self.ids[f"{phoneme}_I"] for phoneme in phonemes)

    def alike(self) -> list[list[int]]:
        sets = [[self.ids[f"{phoneme}_{at}"] for at in POSITIONS] for phoneme in self.phonemes]
        return [[SILENCE], *sets]

    def boundaries(self) -> list[tuple[int, str]]:
        kinds = ["nonword", *list(POSITIONS.values()) * len(self.phonemes)]
        return list(enumerate(kinds, SILENCE))


def disambiguated(entries: Iterable[Entry], first_mark: int) -> list[Entry]:
    """Homophones get marks at their ends, so that the lexicon can be determinised."""
    entries = list(entries)
    homophones, seen = Counter(tuple(phones) for _, phones in entries), Counter[tuple[int, ...]]()
    marked: list[Entry] = []
    for word, phones in entries:
        said = tuple(phones)
        marked.append((word, (*said, first_mark + seen[said]) if homophones[said] > 1 else said))
        seen[said] += 1
    return marked


def compile_lexicon(kaldi: Kaldi, entries: Iterable[Entry], name: str) -> None:
    kaldi.write("lexicon.txt", _arcs(entries))
    kaldi.run("fstcompile lexicon.txt", f"fstarcsort --sort_type=olabel > {name}")


def _arcs(entries: Iterable[Entry]) -> Iterator[tuple[float, ...]]:
    """Any run of words, with an optional silence before and after each."""
    gap, word_start, unused = 0, 1, 2
    yield gap, word_start, 0, 0, _EVEN_ODDS
    yield gap, word_start, SILENCE, 0, _EVEN_ODDS
    for word, phones in entries:
        states = [word_start, *range(unused, unused + len(phones) - 1), gap]
        unused += len(phones) - 1
        for place, phone in enumerate(phones):
            yield states[place], states[place + 1], phone, 0 if place else word
    yield (word_start,)
