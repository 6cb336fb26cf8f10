"""The segments of a corpus's source side, by any method."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.text.bitext import Bitext
from giati.training.segments.chunk_file import Chunks
from giati.training.segments.chunker import chunk_starts
from giati.training.segments.frequent import frequent_starts


def segment_starts(
    bitext: Bitext,
    method: str = "statistical",
    lang: str | None = None,
    given: Sequence[Chunks] | None = None,
) -> Array:
    """Whether each source token starts a segment, as every sentence's first does.

    `lang` is for linguistic segments. `given` are a file's chunks, for skipped pairs too.
    """
    if method == "statistical":
        return frequent_starts(bitext.source)
    if method == "linguistic":
        return chunk_starts(bitext.source, bitext.source_words, lang)
    used = [given[line] for line in bitext.lines.tolist() if line < len(given)] if given else []
    if list(map(len, used)) != bitext.source.lengths.tolist():
        raise InputError("segments from a file need the chunks of this corpus's source")
    return np.fromiter(chain.from_iterable(used), bool)
