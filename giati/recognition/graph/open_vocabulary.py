"""A way for the graph to spell a word that it lacks: an n-gram over letters or syllables."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from giati.recognition.acoustics.alphabet import letters_of
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.labels import Piece
from giati.recognition.pronunciation.lexicon import pronounce

_LETTER_ORDER, _SYLLABLE_ORDER = 4, 2
_MOST_WORDS = 20_000
_VOWEL = "[aeiouy][\u0300-\u036f]*+"
_ONSET = "(?:[bcfgkp][lr]|[dt]r|[cst]h|ll|rr|t[sxz]|[^aeiouy\u0300-\u036f][\u0300-\u036f]*)"
_SYLLABLE = re.compile(f".*?(?:{_VOWEL})++.*?(?={_ONSET}{_VOWEL}|$)")


class Speller(NamedTuple):
    """The known `words` in pieces, which show how words are built, and each piece's phones."""

    words: list[list[Piece]]
    lexicon: Mapping[str, list[tuple[int, ...]]]
    order: int

    @classmethod
    def of(
        cls,
        words: Collection[str],
        acoustics: Acoustics,
        lang: str,
        user: Mapping[str, Sequence[str]],
    ) -> "Speller | None":
        """Letters, if the acoustic model hears them. Else syllables, which espeak-ng can say."""
        chosen = sorted(words)[:: len(words) // _MOST_WORDS + 1]
        if alphabet := acoustics.alphabet:
            cut = [_pieces(letters_of(word)) for word in chosen]
            lexicon = {each.label: [alphabet.piece(*each)] for each in set().union(*cut)}
            return cls(cut, lexicon, _LETTER_ORDER)
        cut = [_pieces(_syllables(word)) for word in chosen if word.isalpha()]
        sounds = pronounce(
            sorted({each.text for word in cut for each in word}), acoustics, lang, user
        )
        cut = [word for word in cut if word and all(each.text in sounds for each in word)]
        lexicon = {each.label: sounds[each.text] for word in cut for each in word}
        return cls(cut, lexicon, _SYLLABLE_ORDER) if cut else None


def _pieces(texts: list[str]) -> list[Piece]:
    return [Piece(text, at == 0, at + 1 == len(texts)) for at, text in enumerate(texts)]


def _syllables(word: str) -> list[str]:
    """Of a word in Latin letters."""
    found = _SYLLABLE.findall(unicodedata.normalize("NFD", word))
    return [unicodedata.normalize("NFC", each) for each in found]
