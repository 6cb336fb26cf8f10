"""The full model's n-grams. Each sees its own symbol for every target word."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array
from giati.base.numbering import digests, number
from giati.base.ragged import Ragged, offsets_of
from giati.model.ngram.automaton import Ngrams
from giati.model.ngram.estimation import estimate
from giati.training.estimation.categories import Classes
from giati.training.estimation.lexicon import Linked

_TARGET_ORDER = 6
_JOINT_CLASS_ORDER = 3


class Stream(NamedTuple):
    """`of_word` is each target word's symbol, where that is all that the symbol depends on."""

    symbols: Array
    order: int
    of_word: Array | None = None


def streams_of(
    sources: Array, targets: Array, linked: Linked, classes: Classes | None, order: int
) -> dict[str, Stream]:
    streams = {
        "joint": Stream(_joint_tokens(sources, targets, linked), order),
        "target": Stream(targets, _TARGET_ORDER),
    }
    if classes is not None:
        categories = _joint_tokens(classes.source[sources], classes.target[targets], linked)
        streams["joint_classes"] = Stream(categories, _JOINT_CLASS_ORDER)
        streams["target_classes"] = Stream(classes.target[targets], _TARGET_ORDER, classes.target)
    return streams


def estimate_streams(streams: dict[str, Stream], sentences: Array, target_text: Ragged) -> Ngrams:
    """`sentences` are the offsets of the real pairs. In `target_text`, -1 is a foreign word."""
    models = []
    for name, stream in streams.items():
        text = Ragged(stream.symbols[: sentences[-1]], sentences)
        if name.startswith("target") and target_text.size:
            words = target_text.values
            symbols = words if stream.of_word is None else stream.of_word[words]
            other = max(symbols.max(), stream.symbols.max()) + 1
            text = text.followed_by(target_text.holding(np.where(words < 0, other, symbols)))
        size = max(text.values.max(), stream.symbols.max()) + 1
        models.append(estimate(text, size, stream.order))
    return Ngrams.join(models)


def _joint_tokens(sources: Array, targets: Array, linked: Linked) -> Array:
    """The minimal tokens: each target word together with the source words linked to it."""
    offsets = offsets_of(np.bincount(linked.target, minlength=len(targets)))
    return number(digests(Ragged(sources[linked.source], offsets)), targets)[0] + 1  # 0 ends
