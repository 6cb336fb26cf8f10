"""Lemmas from simplemma's dictionaries or, where it has none, Snowball's stems."""

import re
from collections.abc import Callable
from functools import partial

import simplemma
import Stemmer
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from giati.base.errors import InputError
from giati.text.languages import base_language

# Article, number and case. Snowball leaves them on short stems, as in `etxea` and `etxean`.
_BASQUE_ENDING = re.compile(
    r"(?<=...)[ae]{0,2}(?:ta)?(?:k|n|z|ko|tik|rik|ri|ra|rako|rantz|raino|r?e(?:n|kin|ntzat))?$"
)


def lemmatiser(lang: str | None) -> Callable[[str], str]:
    """What gives the same string for the forms of one word, such as `etxean` and `etxetik`."""
    if not (lang := base_language(lang)):
        raise InputError(
            "classes by lemma need the languages: give `source_lang=` and `target_lang=`"
        )
    if lang in SUPPORTED_LANGUAGES:
        return partial(simplemma.lemmatize, lang=lang)
    try:
        stem: Callable[[str], str] = Stemmer.Stemmer(lang).stemWord
    except (KeyError, UnicodeError) as error:
        raise InputError(
            f"no lemmas or stems for the language {lang!r}; give a code such as es or eu, "
            "or use statistical classes"
        ) from error
    if lang == "eu":
        return lambda word: stem(_BASQUE_ENDING.sub("", word))
    return stem
