"""The transition model at the head of a Kaldi `final.mdl`."""

from pathlib import Path

import numpy as np

from giati.base.kernel import Array
from giati.recognition.acoustics.fst_file import Cursor

_HEAD_BYTES = 1 << 22  # room for 200,000 HMM states
_INTEGER = np.dtype([("size", "u1"), ("value", "<i4")])


def read_hmm_tuples(path: Path) -> Array | None:
    """The HMM tuples of a chain model, each a phone and two pdfs. None for other models.

    HMM `u` is entered by transition id `2u + 2`, and then loops on `2u + 1`.
    """
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if b"<TransitionModel>" not in head[:32]:
        raise ValueError("not a Kaldi acoustic model")
    if not head.startswith(b"\0B") or b"<Triples> " in head:
        return None
    _, found, rest = head.partition(b"<Tuples> ")
    if not found:
        raise ValueError("it has no table of HMM states")
    cursor = Cursor(rest)
    _, count = cursor.unpack("<bi")
    tuples = cursor.array(_INTEGER, 4 * count)["value"].reshape(count, 4)
    _, transitions = Cursor(rest.partition(b"<LogProbs> FV ")[2]).unpack("<bi")
    if tuples[:, 1].any() or transitions != 2 * count + 1:
        return None
    if not count or tuples.min() < 0 or tuples[:, 0].max() > count:
        raise ValueError("its HMM states name phones that it cannot have")
    return tuples[:, [0, 2, 3]].astype(np.int64)


def entering(hmms: Array) -> Array:
    transitions: Array = 2 * hmms + 2
    return transitions


def looping(hmms: Array) -> Array:
    transitions: Array = 2 * hmms + 1
    return transitions
