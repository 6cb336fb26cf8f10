"""A corpus in which rare inflected forms are a stem followed by an ending."""

from dataclasses import replace

import numpy as np

from giati.base.ragged import Ragged
from giati.text.bitext import Bitext
from giati.text.endings import learn_cuts
from giati.text.tokens import fold
from giati.text.vocabulary import RESERVED, symbols_of


def split_endings(bitext: Bitext) -> tuple[Bitext, Ragged, Ragged]:
    """Split the side that has more word forms. Also give the pieces of each old token, by side."""
    in_source = len(bitext.source_words) > len(bitext.target_words)
    source, source_words = _pieces(bitext.source, bitext.source_words, in_source)
    target, target_words = _pieces(bitext.target, bitext.target_words, not in_source)
    split = replace(
        bitext,
        source=Ragged(source.values, source.offsets[bitext.source.offsets]),
        target=Ragged(target.values, target.offsets[bitext.target.offsets]),
        source_words=source_words,
        target_words=target_words,
    )
    return split, source, target


def _pieces(sentences: Ragged, words: list[str], inflects: bool) -> tuple[Ragged, list[str]]:
    """Each token's pieces, and their vocabulary."""
    if not inflects:
        return Ragged(sentences.values, np.arange(len(sentences.values) + 1)), words
    folded = [fold(word) for word in words[len(RESERVED) :]]
    counts = np.bincount(sentences.values, minlength=len(words))[len(RESERVED) :]
    cuts = learn_cuts(folded, counts.tolist())
    kept = [word for word in words if fold(word) not in cuts]
    kept += sorted({ending for _, ending in cuts.values()} - set(folded))
    symbols = symbols_of(kept)
    reserved = [[symbol] for symbol in range(len(RESERVED))]
    pieces = [
        [symbols[piece] for piece in cuts.get(key, [word if word in symbols else key])]
        for word, key in zip(words[len(RESERVED) :], folded, strict=True)
    ]
    return Ragged.of(reserved + pieces).take(sentences.values), kept
