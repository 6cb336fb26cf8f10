"""Basque's vigesimal numerals, which the Unicode rules for other languages lack."""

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
