"""Spanish morphology: agreement, numerals, and words that change with their neighbour."""

import re
from collections.abc import Sequence

from giati.text.spoken.numbers import Numbers


def inflect(word: str, features: Sequence[str]) -> str:
    """Make an adjective agree (`f`, `pl`), or spell digits (`m` before a masculine noun)."""
    if word.isdigit():
        spelled = " ".join(Numbers("es").spell(str(int(word)))[0])
        if "m" in features:
            return spelled.replace("veintiuno", "veintiún").replace("uno", "un")
        return spelled
    if "f" in features and word.endswith("o"):
        word = word[:-1] + "a"
    if "pl" in features:
        word += "s" if word[-1] in "aeiou" else "es"
    return word


def join_words(text: str) -> str:
    """Contract `a el` and `de el`, and turn y into e and o into u before their own sound."""
    text = re.sub(r"\b(a|de) el\b", r"\1l", text)
    text = re.sub(r"\by (?=(?i:h?[ií](?![aeo])))", "e ", text)
    return re.sub(r"\bo (?=(?i:h?[oó]))", "u ", text)
