"""Signs, currencies and the marks within a number, which a corpus writes in its own way."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from giati.text.spoken.cardinals import Cardinals
from giati.text.spoken.spelling import decimal_mark, spellings

MINUS = {"en": "minus", "es": "menos", "eu": "minus"}
# The plural, which is the commonest, then the singular.
CURRENCIES: dict[str, dict[str, tuple[str, ...]]] = {
    "en": {"€": ("euros", "euro"), "$": ("dollars", "dollar"), "£": ("pounds", "pound")},
    "es": {"€": ("euros", "euro"), "$": ("dólares", "dólar"), "£": ("libras", "libra")},
    "eu": {"€": ("euro",), "$": ("dolar",), "£": ("libera",)},
}
_AMOUNT = re.compile(r"([-−–]?)([€$£] ?)?(\d(?:[\d .,:/-]*\d)?)( ?[€$£])?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([ .,])\d{3}(?:\1\d{3})*")
_DECIMAL = re.compile(r"\d+([.,])\d\d?")
_LEAST_GROUPED = 5  # digits: fewer may be a year


def say_amount(language: Cardinals, token: str) -> Iterator[str]:
    """The ways to say a number that may have a minus, a currency or spaces."""
    if not (amount := _AMOUNT.fullmatch(token)):
        return
    minus, before, digits, after = amount.groups("")
    if (minus or before or after) and language.lang not in MINUS:
        return
    sign = [MINUS[language.lang]] if minus else []
    names = CURRENCIES[language.lang][(before or after).strip()] if before or after else ()
    currency = names[-1:] if digits == "1" else names[:1]
    digits = digits.replace(" ", "" if _THOUSANDS.fullmatch(digits) else "-")
    yield from (" ".join([*sign, said, *currency]) for said in spellings(language, digits))


class Style:
    """How most of the `known` numbers are written. Signs that they lack stay words."""

    def __init__(self, language: Cardinals, known: Iterable[str]) -> None:
        amounts = [found.groups("") for found in map(_AMOUNT.fullmatch, known) if found]
        numerals = [digits for _, _, digits, _ in amounts]
        self.minus = _commonest([minus for minus, *_ in amounts if minus])
        points = [found[1] for found in map(_DECIMAL.fullmatch, numerals) if found]
        self._point = _commonest(points) or decimal_mark(language)
        groups = [found[1] for found in map(_THOUSANDS.fullmatch, numerals) if found]
        self._separator = _commonest([mark for mark in groups if mark != self._point])
        layouts = [f"{before}{{}}{after}" for _, before, _, after in amounts]
        self.currencies = {
            name: layout
            for sign, names in CURRENCIES.get(language.lang, {}).items()
            if (layout := _commonest([layout for layout in layouts if sign in layout]))
            for name in names
        }

    def count(self, token: str) -> str:
        whole, *fraction = re.split("[.,]", token)
        if len(whole) >= _LEAST_GROUPED:
            whole = f"{int(whole):,}".replace(",", self._separator)
        return self._point.join([whole, *fraction])


def _commonest(choices: Sequence[str]) -> str:
    return Counter(choices).most_common(1)[0][0] if choices else ""
