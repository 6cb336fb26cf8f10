"""Times of day, as they are said."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from giati.text.spoken.basque_numbers import decline
from giati.text.spoken.cardinals import Cardinals

_ANY, _EARLY, _LATE, _ROUND_LATE = range(1, 60), range(1, 30), range(31, 60), (35, 40, 50, 55)
# H is the hour and N the next one. M is the minutes, P the same with a leading zero, and L those
# that are left. Each pattern has the minutes that it can say, and the commonest come first.
_PATTERNS: dict[str, dict[str, Sequence[int]]] = {
    "en": {
        "H o'clock": [0],
        "H P": _ANY,
        "half past H": [30],
        "quarter past H": [15],
        "a quarter past H": [15],
        "quarter to N": [45],
        "a quarter to N": [45],
        "M past H": _EARLY,
        "L to N": _ROUND_LATE,
    },
    "es": {
        "H en punto": [0],
        "H y cuarto": [15],
        "H y media": [30],
        "N menos cuarto": [45],
        "H y M": _ANY,
        "H P": _ANY,
        "N menos L": _LATE,
    },
    "eu": {
        "H eta erdiak": [30],
        "H eta erdi": [30],
        "H eta laurden": [15],
        "N laurden gutxi": [45],
        "H eta M": _ANY,
        "H P": _ANY,
        "N L gutxi": _ROUND_LATE,
    },
}
# The log-odds, before any context, that these words are a time: `five to ten` seldom is.
_DOUBTFUL = {"H P": -0.5, "H y M": -2.0, "H eta M": -2.0, "L to N": -2.5, "N menos L": -2.0}
_SURE = 20.0
_AFTERNOON = -1.5  # `nineteen eighteen` is rather a year


class Time(NamedTuple):
    token: str
    log_odds: float


def say_time(language: Cardinals, hour: int, minute: int) -> Iterator[str]:
    """Commonest first. An afternoon's hour is also said as on a clock's face."""
    hours = list(dict.fromkeys([hour, hour % 12 or 12]))
    if not minute:
        yield from (said for each in hours for said in _hour(language, each))
    for each in hours:
        yield from (said for said, _ in _said(language, each, minute))


@cache
def times_of(language: Cardinals) -> dict[tuple[str, ...], Time]:
    """Every time by its words. A bare hour is not among them."""
    times: dict[tuple[str, ...], Time] = {}
    for hour, minute in product([*range(1, 25), 0], range(60)):
        for said, pattern in _said(language, hour, minute):
            odds = _DOUBTFUL.get(pattern, _SURE)
            odds += _AFTERNOON * (pattern == "H P" and not 0 < hour <= 12)
            # Basque's `bostak eta hamar` can only be a time.
            odds = _SURE if said.split()[0].endswith("ak") else odds
            times.setdefault(tuple(said.split()), Time(f"{hour}:{minute:02}", odds))
    return times


def _said(language: Cardinals, hour: int, minute: int) -> Iterator[tuple[str, str]]:
    zeros = ["oh"] * (language.lang == "en") + [*language.spell(0)[:1]]
    minutes = language.spell(minute)[:1]
    slots = {
        "H": _hour(language, hour, declined=True),
        "N": _hour(language, 1 if hour == 12 else hour + 1, declined=True),
        "M": minutes,
        "P": minutes if minute > 9 else list(map(" ".join, product(zeros, minutes))),
        "L": language.spell(60 - minute)[:1],
    }
    for pattern, sayable in _PATTERNS.get(language.lang, {"H P": _ANY}).items():
        if minute in sayable:
            ways = product(*(slots.get(word, [word]) for word in pattern.split()))
            yield from ((" ".join(words), pattern) for words in ways)


def _hour(language: Cardinals, hour: int, declined: bool = False) -> list[str]:
    """Spanish hours are feminine, the last of its spellings: la una. Basque ones are plural."""
    said = list(language.spell(hour))
    if language.lang == "eu" and declined:
        return [*said, decline(said[0], "ak")]
    return said[-1:] if language.lang == "es" else said
