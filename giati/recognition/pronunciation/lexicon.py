"""Words in an acoustic model's phones: from the user, the model's own lexicon, or espeak-ng."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice
from types import MappingProxyType

from giati.recognition.acoustics.model import Acoustics
from giati.recognition.acoustics.phones import Phones
from giati.recognition.pronunciation.accent import HEARD_IN_ENGLISH, Accent
from giati.recognition.pronunciation.espeak import UnknownLanguage, is_installed, phonemise
from giati.recognition.pronunciation.identification import Sounds, identify
from giati.recognition.pronunciation.ipa import letters
from giati.text.languages import base_language

_EXAMPLE_WORDS = 1500
_MIN_IPA_SHARE = 0.8
_VOICES = {"en": "en-us", "zh": "cmn"}  # where espeak-ng's default is not Vosk's


def pronounce(
    words: Sequence[str],
    acoustics: Acoustics,
    lang: str,
    user: Mapping[str, Sequence[str]] = MappingProxyType({}),
) -> dict[str, list[tuple[int, ...]]]:
    """The pronunciations of those lower-case words that can be given any."""
    if acoustics.alphabet:
        return acoustics.alphabet.pronounce(words)
    if (phones := acoustics.phones) is None:
        return {}
    is_native = acoustics.is_native(lang, words)
    stock = {word: phones.lexicon[word] for word in words if word in phones.lexicon}
    lexicon = {word: stock[word] for word in stock if is_native and word not in user}
    if not (missing := [word for word in dict.fromkeys(words) if word not in lexicon]):
        return lexicon

    named = _named_sounds(phones)
    if not (known := named or _learnt_sounds(acoustics, phones, acoustics.language or lang)):
        return stock
    if acoustics.language is None and not (named and is_installed()):
        lexicon = {word: stock[word] for word in stock if word not in user}  # it may well be `lang`
    borrows_english = acoustics.language == "en" and not is_native
    accent = Accent(known, HEARD_IN_ENGLISH if borrows_english else {})
    spellings = {
        word: [tuple(way.split()) for way in user[word]] for word in missing if word in user
    }
    unlisted = [word for word in missing if word not in user and word not in lexicon]
    if is_installed():
        try:
            said = phonemise(unlisted, _voice(lang))
        except UnknownLanguage:
            if not (user or is_native):
                raise
        else:
            spellings |= {word: [way] for word, way in zip(unlisted, said, strict=True)}
    for word, ways in spellings.items():
        if variants := dict.fromkeys(sounds for way in ways for sounds in accent.say(way)):
            lexicon[word] = [phones.in_word(sounds) for sounds in variants]
    return lexicon


def _voice(lang: str) -> str:
    return _VOICES.get(str(base_language(lang)), lang)


def _named_sounds(phones: Phones) -> dict[str, Sounds]:
    """The sounds by their names, if those are IPA and not some ASCII code that looks like it."""
    named: dict[str, Sounds] = {
        name: (sound,)
        for sound, name in phones.names.items()
        if letters(name) and name == name.lower() and name not in ("sil", "spn", "nsn")
    }
    is_ipa = len(named) >= _MIN_IPA_SHARE * len(phones.names) and not "".join(named).isascii()
    return named if is_ipa else {}


@lru_cache(maxsize=1)
def _learnt_sounds(acoustics: Acoustics, phones: Phones, lang: str) -> dict[str, Sounds]:
    """What espeak-ng's phonemes are in the stock pronunciations of the commonest words."""
    if not is_installed():
        return {}
    spelt = (word for word in acoustics.general if word in phones.lexicon and word.isalpha())
    words = list(islice(spelt, _EXAMPLE_WORDS))
    try:
        said = phonemise(words, _voice(lang))
    except UnknownLanguage:
        return {}
    sounds = (phones.sounds(phones.lexicon[word][0]) for word in words)
    return identify(list(zip(said, sounds, strict=True)))
