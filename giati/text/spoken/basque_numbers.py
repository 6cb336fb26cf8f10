"""Basque's vigesimal numerals, which the Unicode rules for other languages lack."""

from functools import cache

# Hours are plural: at, for, from and of five o'clock, and the hour itself.
PLURAL_ENDINGS = ("etan", "etarako", "etatik", "etako", "ak")
_BELOW_TWENTY = (
    *("zero", "bat", "bi", "hiru", "lau", "bost", "sei", "zazpi", "zortzi", "bederatzi", "hamar"),
    *("hamaika", "hamabi", "hamahiru", "hamalau", "hamabost", "hamasei", "hamazazpi"),
    *("hemezortzi", "hemeretzi"),
)
_SCORES = ("hogei", "berrogei", "hirurogei", "laurogei")
_HUNDREDS = (
    *("ehun", "berrehun", "hirurehun", "laurehun", "bostehun", "seiehun", "zazpiehun"),
    *("zortziehun", "bederatziehun"),
)


def numeral(number: int) -> str:
    """Spell a number below a million million."""
    if number < 20:
        return _BELOW_TWENTY[number]
    if number < 100:
        scores, rest = divmod(number, 20)
        return _SCORES[scores - 1] + (f"ta {numeral(rest)}" if rest else "")
    if number < 1000:
        hundreds, rest = divmod(number, 100)
        head = _HUNDREDS[hundreds - 1]
    elif number < 1_000_000:
        thousands, rest = divmod(number, 1000)
        head = "mila" if thousands == 1 else f"{numeral(thousands)} mila"
    else:
        millions, rest = divmod(number, 1_000_000)
        head = "milioi bat" if millions == 1 else f"{numeral(millions)} milioi"
    if not rest:
        return head
    # Only the last part takes eta: mila eta berrehun, but mila berrehun eta hamar.
    tail = numeral(rest)
    return f"{head} {tail}" if " eta " in tail else f"{head} eta {tail}"


def decline(said: str, ending: str) -> str:
    """A numeral with an ending, as that is written after its digits."""
    if said.endswith("hamar") or (said.endswith(("hiru", "lau")) and ending in PLURAL_ENDINGS):
        return f"{said}r{ending}"
    return said.removesuffix("a") + ending if ending[0] in "ae" else said + ending


@cache
def declined_words() -> dict[str, tuple[str, str]]:
    """The bare word and the written ending of each declined word that can close a number."""
    declined = {}
    for word in (*_BELOW_TWENTY, *_SCORES, *_HUNDREDS, "mila"):
        for ending in (*PLURAL_ENDINGS, *_singular_endings(word)):
            declined[decline(word, ending)] = word, ending
    # After a fraction of an hour, the digits take the singular: erdietan is 30ean.
    for word, last in ("erdi", "hamar"), ("laurden", "bost"), ("gutxi", "bost"):
        for plural, singular in zip(PLURAL_ENDINGS, _singular_endings(last), strict=False):
            declined[word + plural] = declined[word + plural[1:]] = word, singular
    return declined


def _singular_endings(word: str) -> tuple[str, ...]:
    if word[-1] in "aeiou":
        return "n" if word[-1] == "a" else "an", "rako", "tik", "ko"
    return "ean", "erako", "etik", "eko"
