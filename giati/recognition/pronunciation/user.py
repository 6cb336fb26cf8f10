"""A user's own pronunciations."""

import unicodedata

from giati.base.errors import InputError
from giati.recognition.pronunciation.ipa import letters
from giati.text.reading import PathLike, display_name, read_lines

_MAX_PHONEMES = 100
_IGNORED = str.maketrans("", "", "ˈˌ'./[]‿")  # stress, syllable breaks, a dictionary's brackets


def read_lexicon(path: PathLike, encoding: str = "utf-8") -> dict[str, list[str]]:
    """Each lower-cased word's pronunciations, as IPA phonemes with spaces between them."""
    lexicon: dict[str, list[str]] = {}
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        word, *fields = unicodedata.normalize("NFC", line).split()
        phonemes = " ".join(fields).translate(_IGNORED).replace(":", "ː").split()
        if cause := _fault(word, phonemes):
            raise InputError(f"{display_name(path)}, line {number}: {cause}")
        variants = lexicon.setdefault(word.lower(), [])
        if " ".join(phonemes) not in variants:
            variants.append(" ".join(phonemes))
    return lexicon


def _fault(word: str, phonemes: list[str]) -> str | None:
    if not phonemes:
        return f"'{word}' has no phonemes; write a word and then its IPA, as in 'etxe e tʃ e'"
    if sum(len(letters(phoneme)) for phoneme in phonemes) > _MAX_PHONEMES:
        return f"more than the limit of {_MAX_PHONEMES} phonemes"
    for phoneme in phonemes:
        unmarked = (
            sign for sign in phoneme if unicodedata.category(sign) not in ("Mn", "Lm", "Sk")
        )
        if not letters(phoneme) or not all(map(letters, unmarked)):
            return f"'{phoneme}' is not IPA"
    return None
