"""Any number can be heard, but these teach a graph how numbers are built, and which are common."""

from itertools import product

from giati.text.spoken.basque_numbers import declined_words
from giati.text.spoken.cardinals import cardinals_of
from giati.text.spoken.numbers import Numbers, Words

_COUNTS = [
    *[*range(11)] * 60,
    *[*range(11, 101)] * 5,
    *range(101, 1000, 7),
    *range(100, 10_001, 100),
    *range(1900, 1950, 3),
    *range(1950, 2050),
    *range(1001, 3_000_000, 99_991),
    1_000_000,
]
_TIMES = [f"{hour}:{minute:02}" for hour, minute in product(range(1, 13), range(0, 60, 5))]
_OTHERS = [f"{digit}.{9 - digit}" for digit in range(10)] + [f"-{n}" for n in range(1, 11)]


def usual_numbers(numbers: Numbers) -> list[Words]:
    """In all their spellings. A language that we cannot spell has none."""
    if not (language := cardinals_of(numbers.lang)):
        return []
    tokens = [*map(str, _COUNTS), *_TIMES, *_OTHERS]
    spellings = {token: numbers.spell(token) for token in set(tokens)}
    usual = [words for token in tokens for words in spellings[token]]
    if language.lang == "en":
        usual += [("double", *spellings[str(digit)][0]) for digit in range(10)]
    if language.lang == "eu":
        openings = {words[-1]: words[:-1] for words in reversed(usual)}
        usual += [(*openings[bare], word) for word, (bare, _) in declined_words().items()]
    return usual
