"""English contractions, and the elided vowels of French, Italian and Catalan."""

import re
from collections.abc import Iterator, Mapping

_AUXILIARIES = "do does did is are was were has have had could would should must need"
_SUBJECTS = "i you he she it we they that there here what where when who how"
_CLITICS = {"m": "am", "re": "are", "s": "is", "ve": "have", "ll": "will", "d": "would"}
_LONG_FORMS = {
    **{f"{verb}n't": (verb, "not") for verb in _AUXILIARIES.split()},
    **{f"{who}'{end}": (who, verb) for who in _SUBJECTS.split() for end, verb in _CLITICS.items()},
    "can't": ("can", "not"),
    "won't": ("will", "not"),
    "shan't": ("shall", "not"),
    "let's": ("let", "us"),
}
SHORT_FORMS = {long: short for short, long in _LONG_FORMS.items()}
# Other contractions without their apostrophe are words, such as `well` and `ill`.
_RESPELT = {
    short.replace("'", ""): short
    for short in _LONG_FORMS
    if short.endswith("n't") or short in ("i'm", "i've", "you're", "that's", "what's")
} | {"cannot": "can't"}
_PRONOUNS = ("m", "n", "s", "t")  # and `ne`; `ma`, `ni` and `sa` are never elided
_ELISION = re.compile(r"(\w*[^\Waeiou]|\w*qu)'([aeiouyhàâéèêëîïíóôúûœ].*)")


def expansions(word: str) -> Iterator[list[str]]:
    """Other ways to write an English contraction, best first."""
    short = _RESPELT.get(word, word)
    if long := _LONG_FORMS.get(short):
        yield [short]
        if short == "can't":
            yield ["cannot"]
        yield list(long)
        if long[0] in ("do", "does", "did"):
            yield from (["don't"], ["do", "not"], ["not"])


def undo_elision(word: str, counts: Mapping[str, int]) -> tuple[str, str] | None:
    """`que` and `il` for `qu'il`: the commonest word that the head can be, and the rest."""
    if not (parts := _ELISION.fullmatch(word)):
        return None
    head, rest = parts.groups()
    is_if = head == "s" and rest in ("il", "ils")
    vowels = "i" if is_if else "e" if head in _PRONOUNS else "eaoi"
    heads = [head + vowel for vowel in vowels if head + vowel in counts]
    return (max(heads, key=counts.__getitem__), rest) if heads else None
