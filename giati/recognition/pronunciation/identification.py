"""Which phones stand for which phonemes, learnt from words that are spelt in both."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

Sounds: TypeAlias = tuple[int, ...]
Example: TypeAlias = tuple[tuple[str, ...], Sounds]
Counts: TypeAlias = Mapping[str, Counter[Sounds]]

_ROUNDS = 2
_UNSEEN_COUNTS = (0.001, 0.1, 0.01)  # of a phoneme said as no sound, as one and as two
_MIN_COUNT = 2
_MIN_AGREEMENT = 0.6


def identify(examples: Sequence[Example]) -> dict[str, Sounds]:
    """Each phoneme's usual sounds, commonest phoneme first; none if the spellings disagree."""
    counts: Counts = defaultdict(Counter)
    for phonemes, sounds in examples:
        if len(phonemes) == len(sounds):
            for phoneme, sound in zip(phonemes, sounds, strict=True):
                counts[phoneme][sound,] += 1
    for _ in range(_ROUNDS):
        previous, counts = counts, defaultdict(Counter)
        for example in examples:
            for phoneme, sounds in _align(example, previous):
                counts[phoneme][sounds] += 1
    usual = {phoneme: said.most_common(1)[0] for phoneme, said in counts.items()}
    agreeing = sum(count for _, count in usual.values())
    if agreeing < _MIN_AGREEMENT * sum(len(phonemes) for phonemes, _ in examples):
        return {}
    ranked = sorted(usual.items(), key=lambda item: -item[1][1])
    return {phoneme: sounds for phoneme, (sounds, count) in ranked if count >= _MIN_COUNT}


def _align(example: Example, counts: Counts) -> tuple[tuple[str, Sounds], ...]:
    """The likeliest way to give each phoneme up to two of the word's sounds."""
    phonemes, sounds = example
    best: dict[int, tuple[float, tuple[tuple[str, Sounds], ...]]] = {0: (0.0, ())}
    for phoneme in phonemes:
        said, previous, best = counts[phoneme], best, {}
        for start, (score, pairs) in previous.items():
            for end, unseen in zip(range(start, len(sounds) + 1), _UNSEEN_COUNTS, strict=False):
                total = score + math.log(said.get(sounds[start:end], unseen))
                if end not in best or total > best[end][0]:
                    best[end] = total, (*pairs, (phoneme, sounds[start:end]))
    return best.get(len(sounds), (0.0, ()))[1]
