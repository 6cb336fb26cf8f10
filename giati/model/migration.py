"""Bringing a model of format 1 up to date. It lacks the arcs' traits and what those rest on."""

from dataclasses import replace
from typing import Any

import numpy as np

from giati.base.kernel import Array, records
from giati.model.corpus import Corpus
from giati.model.recaser import no_weights
from giati.model.settings import Settings
from giati.model.traits import mark_arcs
from giati.model.transducer import ARC, JOINS_SHAPE, Transducer
from giati.text.casing import has_dotless_i
from giati.text.negation import negators_for
from giati.text.vocabulary import SourceVocabulary, TargetVocabulary

ARC_1 = np.dtype(ARC.descr[:6])


def widen_format_1(header: dict[str, Any], arrays: dict[str, Array]) -> None:
    """Give the file's contents the present shape, so that they can be checked."""
    arrays["arcs"] = records(ARC, *(arrays["arcs"][name] for name in ARC_1.names or ()))
    arrays["joins"], arrays["recaser"] = np.ones(JOINS_SHAPE, bool), no_weights()
    arrays["corpus.numbers"] = np.zeros(0, np.int32)
    header["distortion_limit"] = len(arrays["network.distances"])
    header["source"]["negators"] = header["target"]["negators"] = {}
    # Python's own lower-casing had left a combining dot on Turkish `İ`.
    target = header["target"]
    target["casing"]["dotless_i"] = has_dotless_i(target["words"])
    target["words"] = [word.replace("i\u0307", "i") for word in target["words"]]


def complete_format_1(
    settings: Settings,
    source: SourceVocabulary,
    target: TargetVocabulary,
    transducer: Transducer,
    corpus: Corpus,
) -> tuple[SourceVocabulary, TargetVocabulary, Transducer]:
    """With the listed negators of its languages, and with its arcs marked."""
    written = transducer.rows["word"]
    source_counts, target_counts = (
        np.bincount(text, minlength=len(side.words)).tolist()
        for text, side in ((corpus.words, source), (written[written >= 0], target))
    )
    source = replace(
        source, negators=negators_for(source.words, source_counts, settings.source_lang)
    )
    target = replace(
        target, negators=negators_for(target.words, target_counts, settings.target_lang)
    )
    return source, target, mark_arcs(transducer, source, target, settings.source_lang)
