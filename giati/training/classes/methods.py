"""The classes of one side's words, by any method."""

import logging
from collections.abc import Mapping, Sequence

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.text.tokens import GLUE, fold
from giati.text.vocabulary import RESERVED
from giati.training.classes.exchange import THOROUGH, exchange_classes

log = logging.getLogger(__name__)

_UNLABELLED = [None] * len(RESERVED)


def word_classes(
    words: Sequence[str],
    sentences: Ragged,
    method: str = "statistical",
    lang: str | None = None,
    count: int = 200,
    given: Mapping[str, str] | None = None,
    effort: int = THOROUGH,
) -> Array:
    """The class of each symbol. The reserved symbols keep the first classes to themselves.

    `count` and `effort` are for statistical classes, `lang` for lemmas, `given` for a file's.
    """
    spellings = [word.strip(GLUE) for word in words[len(RESERVED) :]]
    if method == "statistical":
        return exchange_classes(sentences, len(words), count, effort)
    if method == "lemma":
        from giati.text.lemmas import lemmatiser  # slow to import

        lemma = lemmatiser(lang)
        return _numbered([fold(lemma(word.lower())) for word in spellings])
    return _numbered(_look_up(spellings, given))


def _look_up(words: Sequence[str], given: Mapping[str, str] | None) -> list[str | None]:
    """Where a file lists both `Casa` and `casa`, the corpus's usual spelling decides."""
    if given is None:
        return [None] * len(words)
    folded = {fold(word): label for word, label in given.items()}
    labels = [given.get(word, folded.get(fold(word))) for word in words]
    missing = labels.count(None)
    if missing == len(words):
        raise InputError("a file of classes lists no word of its side of the corpus")
    if missing:
        log.info("%d of %d words are not in the file: each is a class", missing, len(words))
    return labels


def _numbered(labels: Sequence[str | None]) -> Array:
    """Equal labels share a class, and a word with none is alone in its own."""
    numbers: dict[str | int, int] = {}
    keys = [place if key is None else key for place, key in enumerate([*_UNLABELLED, *labels])]
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)
