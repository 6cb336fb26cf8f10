"""Utterances end to end, in chunks of one size: PyTorch keeps memory for each shape it meets."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from giati.base.kernel import Array
from giati.recognition.adaptation.descriptors import SUBSAMPLING

CHUNK_FRAMES = 1536
_LOOK_AHEAD = 40  # utterances, among which to find one that fills a chunk


def pack(lengths: Sequence[int], context: int) -> Iterator[list[int]]:
    """Batches of places, nearly in order. Each fills a chunk, or as many as its first needs."""
    sizes = [length + context + -(length + context) % SUBSAMPLING for length in lengths]
    rest, waiting = iter(range(len(sizes))), list[int]()
    while waiting := waiting + list(islice(rest, _LOOK_AHEAD - len(waiting))):
        batch = [waiting.pop(0)]
        room = -sizes[batch[0]] % CHUNK_FRAMES
        while fitting := [place for place in waiting if sizes[place] <= room]:
            is_last = room < 2 * sizes[fitting[0]]
            batch.append(max(fitting, key=sizes.__getitem__) if is_last else fitting[0])
            waiting.remove(batch[-1])
            room -= sizes[batch[-1]]
        yield batch


def lay_out(utterances: Sequence[Array], left: int, right: int) -> tuple[list[Array], list[slice]]:
    """The chunks with their context, and each utterance's outputs. Edges repeat, as in Kaldi."""
    parts, outputs, done = [], [], 0
    for frames in utterances:
        spare = -(left + len(frames) + right) % SUBSAMPLING
        parts.append(np.pad(frames, ((left, right + spare), (0, 0)), "edge"))
        outputs.append(slice(done // SUBSAMPLING, (done + len(frames) - 1) // SUBSAMPLING + 1))
        done += len(parts[-1])
    whole = np.pad(
        np.concatenate(parts), ((0, -done % CHUNK_FRAMES + left + right), (0, 0)), "edge"
    )
    starts = range(0, done, CHUNK_FRAMES)
    return [whole[start : start + left + CHUNK_FRAMES + right] for start in starts], outputs
