"""The words that negate a sentence, in the languages that we know."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from giati.text.identification import language_of_words
from giati.text.languages import base_language
from giati.text.tokens import GLUE, fold


class Negation(IntEnum):
    NONE = 0
    IMPLIED = 1  # negative in sense, as `impossible` is: it may stand for a negation
    CONCORD = 2  # negates by itself, but may only echo a negator, as in `no hay nada`
    NEGATOR = 3


class _Words(NamedTuple):
    """Patterns with spaces between them. An idiom's two words, joined by `_`, negate nothing."""

    negators: str
    concord: str = ""
    idioms: str = ""


_LANGUAGES = {
    "ca": _Words("no sense", "ni mai ningú tampoc", "no_obstant"),
    "de": _Words("nicht nein ohne kein(e[mnrs]?)?", "nichts nie niemals niemand\\w* weder"),
    "en": _Words(
        "not no cannot without \\w+n't dont cant doesnt didnt isnt",
        "never none nobody nothing nowhere neither nor non",
        "not_only no_matter or_not",
    ),
    "es": _Words(
        "no sin",
        "ni nunca jamás nadie nada tampoco ning[uú]n(a|o|as|os)?",
        "sin_embargo no_obstante de_nada no_solo no_sólo o_no",
    ),
    "eu": _Words(
        "ez ezin\\w* \\w*gabe(a|ak|an|ko\\w*|rik|tan)?", "ezta ezean ezetz", "ez_ezik ala_ez edo_ez"
    ),
    "fr": _Words(
        "pas non sans", "ne n'\\w+ ni jamais rien aucune? guère", "de_rien sans_doute ou_non"
    ),
    "gl": _Words("non sen", "nin nunca ninguén nada tampouco ningún ningunha", "non_obstante"),
    "it": _Words("non no senza", "né mai niente nulla nessun[ao]? neanche", "non_solo"),
    "nl": _Words("niet nee geen zonder", "niets nooit niemand noch nergens"),
    "pl": _Words("nie bez", "nic nigdy nikt ani żad\\w+"),
    "pt": _Words("não sem", "nem nunca ninguém nada nenhuma?", "de_nada não_obstante"),
    "ru": _Words("не нет без нельзя", "ни ничего никогда никто", "не_только"),
    "sv": _Words("inte ej nej utan ingen inget inga", "aldrig ingenting varken"),
}
NEGATION_LANGUAGES = tuple(_LANGUAGES)
_COMMON_WORDS = 300


@dataclass(frozen=True)
class Negators:
    """One side's negative words: those listed for `lang`, and those `learnt` from its corpus."""

    lang: str | None = None
    learnt: dict[str, int] = field(default_factory=dict)

    def of(self, token: str) -> Negation:
        word = fold(token)
        # The Basque ending of `kolorez` is no `ez`, but that of `baliogabe` is `gabe`.
        if self.lang and (found := _pattern(self.lang).fullmatch(word.replace(GLUE, "_"))):
            return Negation[str(found.lastgroup)]
        return Negation(self.learnt[word]) if word in self.learnt else Negation.NONE

    @property
    def idioms(self) -> set[tuple[str, ...]]:
        return idioms(self.lang) if self.lang else set()


def negators_for(words: Sequence[str], counts: Sequence[int], lang: str | None) -> Negators:
    """The list of `lang` or, if none is named, of the language that these words seem to be in."""
    common = sorted(zip(counts, map(fold, words), strict=True), reverse=True)[:_COMMON_WORDS]
    if lang := base_language(lang) or language_of_words(word for _, word in common):
        return Negators(lang if lang in _LANGUAGES else None)
    found = {each: sum(n for n, word in common if negation_of(word, each)) for each in _LANGUAGES}
    best = max(found, key=lambda each: (found[each], each in ("en", "es")))
    return Negators(best if found[best] else None)


def negation_of(token: str, lang: str) -> Negation:
    """Of one token, in one of `NEGATION_LANGUAGES`."""
    return Negators(lang).of(token)


@cache
def idioms(lang: str) -> set[tuple[str, ...]]:
    return {tuple(idiom.split("_")) for idiom in _LANGUAGES[lang].idioms.split()}


def idiomatic(tokens: Sequence[str], lang: str) -> set[int]:
    """The places of the tokens that belong to an idiom such as `sin embargo`."""
    bigrams = enumerate(pairwise(map(fold, tokens)))
    return {place for at, bigram in bigrams if bigram in idioms(lang) for place in (at, at + 1)}


def is_negated(tokens: Sequence[str], lang: str) -> bool:
    places = [at for at, token in enumerate(tokens) if negation_of(token, lang)]
    return bool(places) and not idiomatic(tokens, lang).issuperset(places)


@cache
def _pattern(lang: str) -> re.Pattern[str]:
    negators, concord = ("|".join(words.split()) for words in _LANGUAGES[lang][:2])
    return re.compile(f"(?P<NEGATOR>{negators})|(?P<CONCORD>{concord})")
