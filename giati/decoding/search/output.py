"""What paths write."""

import numpy as np

from giati.base.kernel import kernel, widen
from giati.base.ragged import Ragged
from giati.decoding.search.hypothesis import NONE
from giati.model.transducer import NOTHING, Transducer

# `phrase` is the place, among all reads, of the one whose arc wrote the word.
# `edge` is what the word is linked to, or copies.
WRITTEN = np.dtype([("word", np.int32), ("phrase", np.int32), ("edge", np.int32)])


@kernel
def write_paths(transducer: Transducer, reads: Ragged) -> Ragged:
    size = 0
    for read in reads.values:
        if read.arc != NONE:
            size += transducer.arcs[read.arc].rows
    words, offsets = np.empty(size, WRITTEN), np.zeros(len(reads.offsets), np.int64)
    count = 0
    for path in range(len(offsets) - 1):
        for phrase in range(reads.offsets[path], reads.offsets[path + 1]):
            if reads.values[phrase].arc == NONE:
                continue
            arc, end = transducer.arcs[reads.values[phrase].arc], phrase + 1
            while end < reads.offsets[path + 1] and reads.values[end].arc == NONE:
                end += 1
            for output in transducer.rows[arc.row : arc.row + arc.rows]:
                if output.word != NOTHING:
                    # Places are stored in one byte, so their difference wraps around.
                    linked = phrase + ((widen(output.link) - widen(arc.origin)) & 255)
                    written = words[count]
                    written.word, written.phrase = output.word, phrase
                    written.edge = reads.values[linked].edge if linked < end else NONE
                    count += 1
        offsets[path + 1] = count
    return Ragged(words[:count], offsets)
