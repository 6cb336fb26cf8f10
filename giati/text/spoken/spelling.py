"""The ways to say a number token: a count, a code, a year, a time, a decimal or a date."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, product

from giati.text.spoken.cardinals import MAX_DIGITS, Cardinals
from giati.text.spoken.clock import say_time

_MAX_COMBINATIONS = 12
_POINT_WRITERS = {"en", "zh", "yue", "ja", "ko", "hi", "ta", "th", "he", "ms", "fil", "ga", "cy"}
_OTHER_POINTS = {"es": ["punto", "con"]}
_OTHER_ZEROS = {"en": ["oh"]}
_TIME = re.compile(r"([01]?\d|2[0-4])[:.]([0-5]\d)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_DECIMAL = re.compile(r"(\d+|[1-9]\d{0,2}(?:\.\d{3})+(?=,)|[1-9]\d{0,2}(?:,\d{3})+(?=\.))[.,](\d+)")


def decimal_mark(language: Cardinals) -> str:
    return "." if language.lang in _POINT_WRITERS else ","


def points(language: Cardinals) -> list[str]:
    return language.point + _OTHER_POINTS.get(language.lang, [])


def digit_names(language: Cardinals, digit: int) -> list[str]:
    others = [] if digit else _OTHER_ZEROS.get(language.lang, [])
    return [*language.spell(digit)[:1], *others]


def spellings(language: Cardinals, token: str) -> Iterator[str]:
    """Commonest first, with repeats. A token such as `7.250` is said in each of its senses."""
    if token.isdecimal():
        yield from _whole(language, token)
        return
    time, grouped, decimal = (form.fullmatch(token) for form in (_TIME, _GROUPED, _DECIMAL))
    decimals = list(_decimal(language, *decimal.groups())) if decimal else []
    if decimal_mark(language) in token:
        yield from decimals
    if grouped:
        yield from _count(language, token)
    if time:
        yield from say_time(language, *map(int, time.groups()))
    yield from decimals
    if not (time or grouped or decimal):
        parts = re.split("[-/]" if re.search("[-/]", token) else "[.,:]", token)
        yield from _in_turn(dict.fromkeys(spellings(language, part)) for part in parts)


def _in_turn(parts: Iterable[Iterable[str]]) -> Iterator[str]:
    return map(" ".join, islice(product(*parts), _MAX_COMBINATIONS))


def _count(language: Cardinals, token: str) -> tuple[str, ...]:
    digits = re.sub("[.,]", "", token)
    return language.spell(int(digits)) if len(digits) <= MAX_DIGITS else ()


def _one_by_one(language: Cardinals, digits: str) -> Iterator[str]:
    for zero in digit_names(language, 0):
        names = (digit_names(language, int(x))[:1] if int(x) else [zero] for x in digits)
        yield from _in_turn(names)


def _padded(language: Cardinals, digits: str) -> Iterator[str]:
    """The leading zeros, then the rest as a count."""
    rest = digits.lstrip("0")
    zeros = [_one_by_one(language, digits.removesuffix(rest))] if rest != digits else []
    return _in_turn([*zeros, _count(language, rest)] if rest else zeros)


def _whole(language: Cardinals, digits: str) -> Iterator[str]:
    if digits.startswith("0"):
        yield from _one_by_one(language, digits)
        yield from _padded(language, digits)
    if len(digits) == 4 and 1100 <= int(digits) < 2100:
        yield from language.year(int(digits))
    yield from _count(language, digits)
    if len(digits) > 2:
        if language.lang == "en" and len(digits) <= 4:  # room three twenty five
            tail = ["hundred"] if digits.endswith("00") else _padded(language, digits[-2:])
            yield from _in_turn([_padded(language, digits[:-2]), tail])
        yield from _one_by_one(language, digits)


def _decimal(language: Cardinals, whole: str, fraction: str) -> Iterator[str]:
    ways = [*_one_by_one(language, fraction), *_padded(language, fraction)]
    ways = list(dict.fromkeys(ways if language.lang == "en" else reversed(ways)))
    for point in points(language):
        yield from _in_turn([_count(language, whole), [point], ways])
