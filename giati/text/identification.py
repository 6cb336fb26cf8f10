"""Telling a language by its commonest words."""

from collections.abc import Iterable
from itertools import islice

_COMMON_WORDS = 300
_SURE, _POSSIBLE = 5, 3  # markers among the common words
# Very common words, few of which are very common in another language.
_MARKERS = {
    "ar": "في من على أن إلى هذا التي عن",
    "ca": "amb els és això però més què molt",
    "cs": "že jsem se jako když který není také",
    "de": "und ich nicht ist das ein mit auf",
    "el": "και το να την του είναι με για",
    "en": "the and of that you with this have",
    "eo": "kaj estas ĉi tiu kiu ankaŭ sed estis",
    "es": "y los las pero muy hay cuando también",
    "eu": "eta ez dira bat izango ere baina dago",
    "fa": "که را این است از در برای با",
    "fr": "et est pas vous une dans pour avec",
    "hi": "है के में की और से को हैं",
    "it": "che di è per non della sono anche",
    "ja": "の に は を た が で て",
    "kk": "және мен бұл үшін деп бір бар емес",
    "ko": "그 이 수 있는 그리고 한 있다 것",
    "nl": "het een van ik niet dat zijn voor",
    "pl": "się nie że jest jak czy tylko już",
    "pt": "não uma com é em você mais ao",
    "ru": "что и это как он было только если",
    "sv": "och att är jag inte på för som",
    "tr": "ve bir bu için çok daha ama gibi",
    "uk": "що і це як він було від якщо",
    "uz": "va bilan uchun ham bu edi emas deb",
    "vi": "và của là không có được một những",
    "zh": "的 了 是 我 在 不 有 他",
}


def language_of_words(commonest_first: Iterable[str]) -> str | None:
    """None if the words are of no language that we know, or of several."""
    common = set(islice(commonest_first, _COMMON_WORDS))
    found = {lang: len(common.intersection(words.split())) for lang, words in _MARKERS.items()}
    best, second, *_ = sorted(found, key=found.__getitem__, reverse=True)
    return best if found[best] >= _SURE and found[second] < _POSSIBLE else None
