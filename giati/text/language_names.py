"""Languages by their names and codes, from Unicode's CLDR."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from giati.text.languages import base_language, matches, normal_tag, shortest_tag

# Names are known as these languages write them, and as those that the user gave do.
_LOCALES = "en es eu fr de ca gl pt it nl pl ru uk cs sv tr el ar fa hi vi zh ja ko"
_OTHER_NAMES = {"castellano": "es", "castilian": "es", "gaztelera": "es", "vasco": "eu"}
_TAG = re.compile(r"[a-z]{2,3}(-([a-z]{2}|[a-z]{4}|\d{3}|valencia)){0,2}", re.IGNORECASE)


def language_coded(text: str, given: Sequence[str]) -> str | None:
    """The tag, if `text` is one: `es`, `spa`, `es_MX`, or one that the user has `given`."""
    if text.lower() in map(str.lower, given):
        return shortest_tag(text)
    if not _TAG.fullmatch(text.replace("_", "-")):
        return None
    tag = shortest_tag(text)
    is_known = base_language(tag) in _names("en").values()
    return tag if is_known or any(matches(tag, each) for each in given) else None


def language_named(text: str, given: Sequence[str]) -> str | None:
    """The tag of `Spanish`, `Español` or `gaztelania`, whatever its case and accents."""
    name = " ".join(plain_words(text))
    own = [str(base_language(shortest_tag(tag))) for tag in given]
    found = (_names(locale).get(name) for locale in [*own, *_LOCALES.split()])
    return _OTHER_NAMES.get(name) or next(filter(None, found), None)


def plain_words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(x for x in letters if not unicodedata.combining(x)))


@cache
def _names(locale: str) -> dict[str, str]:
    from babel import localedata

    if not locale.isalpha() or not localedata.exists(locale):
        return {}
    names = localedata.load(locale, merge_inherited=False)["languages"]
    return {" ".join(plain_words(name)): normal_tag(code) for code, name in names.items()}
