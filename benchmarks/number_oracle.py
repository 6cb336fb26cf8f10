"""Random numbers, written and said, without giati's rules.

English and Spanish counts are num2words'. It has no Basque, and no times in any language.
"""

import re
from random import Random

from num2words import num2words

_BASQUE = """zero bat bi hiru lau bost sei zazpi zortzi bederatzi hamar hamaika hamabi hamahiru
hamalau hamabost hamasei hamazazpi hemezortzi hemeretzi hogei berrogei hirurogei laurogei ehun
berrehun hirurehun laurehun bostehun seiehun zazpiehun zortziehun bederatziehun"""
_BASQUE_WORDS = dict(
    zip([*range(20), *range(20, 100, 20), *range(100, 1000, 100)], _BASQUE.split(), strict=True)
)
_BASQUE_STEMS = {3: "hirur", 4: "laur", 10: "hamarr", 11: "hamaik"}
_WORDS = {
    "en": ("minus", "point", "euros"),
    "es": ("menos", "coma", "euros"),
    "eu": ("minus", "koma", "euro"),
}


def draw(kind: str, lang: str, random: Random) -> tuple[str, str]:
    """A number as it is written, and one way to say it."""
    minus, point, euros = _WORDS[lang]
    small, digit = random.randint(2, 99), random.randint(1, 9)
    if kind in ("hour", "time"):
        minute = random.choice([random.randint(1, 59), random.randrange(5, 60, 5)])
        hour, minute = random.randint(2, 12), minute * (kind == "time")
        ending = "" if lang != "eu" else _basque_ending(minute) if minute else "etan"
        return f"{hour}:{minute:02}{ending}", random.choice(times(hour, minute, lang))
    if kind == "room":
        room = random.choice([small, 100 * digit + random.randint(1, 40)])
        ways = [count(room, lang)]
        if room > 100:
            ways += [one_by_one(str(room), lang), f"{count(digit, lang)} {_pair(room % 100, lang)}"]
        return str(room), random.choice(ways)
    if kind == "year":
        year = random.randint(1500, 2040)
        return str(year), count(year, lang, "year" if lang == "en" else "cardinal")
    code = "".join(random.choices("0123456789", k=random.randint(4, 7)))
    large = random.randint(100, 9999) * 100
    return {
        "count": (str(small), count(small, lang)),
        "code": (code, one_by_one(code, lang)),
        "large": (f"{large:,}".replace(",", "," if lang == "en" else " "), count(large, lang)),
        "euros": (f"€{small}" if lang == "en" else f"{small} €", f"{count(small, lang)} {euros}"),
        "minus": (f"−{small}", f"{minus} {count(small, lang)}"),
        "decimal": (
            f"{small}{'.' if lang == 'en' else ','}{digit}",
            f"{count(small, lang)} {point} {count(digit, lang)}",
        ),
    }[kind]


def count(number: int, lang: str, to: str = "cardinal") -> str:
    if lang != "eu":
        return " ".join(re.findall(r"\w+", num2words(number, lang=lang, to=to)))
    thousands, hundreds, rest = number // 1000, number % 1000 // 100 * 100, number % 100
    parts = [f"{count(thousands, lang)} mila" if thousands > 1 else "mila"] if thousands else []
    parts += [_BASQUE_WORDS[hundreds]] if hundreds else []
    if rest or not parts:
        whole = _BASQUE_WORDS.get(rest)
        parts.append(whole or f"{_BASQUE_WORDS[rest - rest % 20]}ta {_BASQUE_WORDS[rest % 20]}")
    return " ".join([*parts[:-1], "eta", parts[-1]] if parts[1:] else parts)


def one_by_one(digits: str, lang: str) -> str:
    return " ".join(count(int(digit), lang) for digit in digits)


def times(hour: int, minute: int, lang: str) -> list[str]:
    """The ways to say a time. The Basque ones are in the inessive: at that time."""
    now, soon, past, left = (count(n, lang) for n in (hour, hour % 12 + 1, minute, 60 - minute))
    if lang == "eu":
        stem = _BASQUE_STEMS.get(hour, now)
        last = past + "r" * past.endswith("hamar") + _basque_ending(minute)
        special = {0: f"{stem}etan", 15: f"{stem}ak eta laurdenetan", 30: f"{now} eta erdietan"}
        usual = [f"{stem}ak eta {last}", f"{now} eta {last}"]
        return [special[minute]] if minute in special else usual
    if lang == "es":
        now, soon = (re.sub("uno$", "una", each) for each in (now, soon))
        special = {15: f"{now} y cuarto", 30: f"{now} y media", 45: f"{soon} menos cuarto"}
        special |= dict.fromkeys((35, 40, 50, 55), f"{soon} menos {left}")
        usual = [f"{now} y {past}", f"{now} {_pair(minute, lang)}"] if minute else [now]
    else:
        special = {15: f"quarter past {now}", 30: f"half past {now}", 45: f"a quarter to {soon}"}
        special |= dict.fromkeys((5, 10, 20, 25), f"{past} past {now}")
        special |= dict.fromkeys((35, 40, 50, 55), f"{left} to {soon}")
        usual = [f"{now} {_pair(minute, lang)}"] if minute else [now, f"{now} o'clock"]
    return [*usual, special[minute]] if minute in special else usual


def _pair(number: int, lang: str) -> str:
    zero = "oh" if lang == "en" else count(0, lang)
    return f"{zero} " * (number < 10) + count(number, lang)


def _basque_ending(number: int) -> str:
    last = count(number, "eu")[-1]
    return "n" if last == "a" else "an" if last in "iu" else "ean"
