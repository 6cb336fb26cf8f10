"""How a system's speech compares with a reference that has the same words."""

from collections.abc import Sequence
from importlib.util import find_spec

import numpy as np

from giati import Audio

# The standard's code has room for 50 bursts of speech, and overruns it unchecked.
MAX_PESQ_SECONDS = 20


def has_pesq() -> bool:
    return find_spec("pesq") is not None


def is_bit_exact(speech: Audio, references: Sequence[Audio]) -> bool:
    """Whether the 16-bit samples are those of a reference. File headers may differ."""
    return any(
        each.rate == speech.rate and np.array_equal(each.pcm16(), speech.pcm16())
        for each in references
    )


def best_pesq(speech: Audio, references: Sequence[Audio]) -> float | None:
    """None without the extra, or if no pair can be scored."""
    scores = [_pesq(speech, each) for each in references] if has_pesq() else []
    return max((score for score in scores if score is not None), default=None)


def _pesq(speech: Audio, reference: Audio) -> float | None:
    import pesq

    if max(speech.seconds, reference.seconds) > MAX_PESQ_SECONDS or reference.is_silent():
        return None
    if speech.is_silent():
        return 1.0  # the lowest score; left out, a mute system would raise the mean
    rate, band = (16_000, "wb") if reference.rate >= 16_000 else (8000, "nb")
    try:
        wanted, got = (each.resampled(rate).samples for each in (reference, speech))
        return float(pesq.pesq(rate, wanted, got, band))
    except pesq.PesqError:
        return None
