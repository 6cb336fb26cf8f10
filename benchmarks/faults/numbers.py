"""Numbers written in digits, compared by value."""

import re
from collections import Counter

from benchmarks.faults.placeholders import without_placeholders

_NUMBER = re.compile(
    r"""\+\d{1,3}(?:\ \d{2,4}){2,}(?!\d)  # a telephone number
    | \d\d?\ :\ \d\d(?!\d)                # a time, as tokenised corpora write it
    | (?:−|(?<![^\s(\[])-)? (?:\d{1,3}(?:\s\d{3})+(?!\d)|\d+) (?:[-.,:/]\d+)*""",
    re.VERBOSE,
)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")

_VALUES = [*range(21), *range(30, 101, 10), 1000]
# A pattern for each of the values: its cardinal, its ordinal, and its name on the clock.
_WORDS = {
    "en": """zero one|first|once two|second|twice three|third four(th)? five|fifth six(th)?
        seven(th)? eighth? nine|ninth ten(th)? eleven twelve|noon|midnight thirteen fourteen
        fifteen|quarter sixteen seventeen eighteen nineteen twenty thirty|half forty fifty sixty
        seventy eighty ninety hundred thousand""",
    "es": """cero un[oa]?|primer[oa]? dos|segund[oa] tres|tercer[oa]? cuatro|cuart[oa]
        cinco|quint[oa] seis|sext[oa] siete|séptim[oa] ocho|octav[oa] nueve|noven[oa]
        diez|décim[oa] once doce|mediodía|medianoche trece catorce quince|cuarto dieciséis
        diecisiete dieciocho diecinueve veinte|veinti treinta|media cuarenta cincuenta sesenta
        setenta ochenta noventa cien(to)? mil""",
    "eu": """zero bat|lehen|ordubat bi|ordubi hiru lau|laur bost|bos sei zazpi zortzi bederatzi
        hamar hamaika hamabi|eguerdi|gauerdi hamahiru hamalau hamabost|laurden hamasei hamazazpi
        hemezortzi hemeretzi hogei erdi berrogei berrogeitahamar hirurogei hirurogeitahamar
        laurogei laurogeitahamar ehun mila""",
}
_ENDINGS = {"eu": r"(?:garren\w*|e?ta\w*|[ae]?[kn]|e?an|e?ko|e?ra\w*|r?ekin|r?en\w*|e?z|a)?"}


def numbers(text: str) -> Counter[str]:
    """The values: `25 000` is `25.000`, `3,5` is `3.5`, and `05:00` is `5`."""
    return Counter(map(_value, _NUMBER.findall(without_placeholders(text))))


def breaks_numbers(source: str, translation: str, source_lang: str) -> bool:
    """Whether one is lost, changed, repeated or invented. Number words may become digits."""
    given, written = numbers(source), numbers(translation)
    lost, named = given - written, _named_values(source, source_lang)
    for value in (written - given).elements():
        # A time may join digits and words, as in `7 y media`.
        parts = Counter(part.lstrip("0") or "0" for part in value.split(":"))
        if not parts <= named + lost:
            return True
        lost, named = lost - parts, named - (parts - lost)
    return bool(lost)


def _value(number: str) -> str:
    number = "".join(number.split()).replace("−", "-")
    if _THOUSANDS.fullmatch(number):
        return re.sub("[.,]", "", number)
    return re.sub(r"^0(?=\d(:|$))", "", number).removesuffix(":00").replace(",", ".")


def _named_values(text: str, language: str) -> Counter[str]:
    """What the text's number words stand for, alone and as tens with units."""
    patterns = list(zip(_VALUES, _WORDS[language].split(), strict=True))
    values = [
        value
        for word in re.findall(r"veinti|[^\W\d]+", text.lower())
        for value, pattern in patterns
        if re.fullmatch(f"(?:{pattern}){_ENDINGS.get(language, '')}", word)
    ]
    sums = [tens + units for tens in values for units in values if tens >= 20 > units > 0]
    return Counter(map(str, values + sums))
