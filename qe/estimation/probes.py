"""The default perturbations, the search over their severity, and the parts of the score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from giati import Audio
from qe.perturbations import Cut, Excerpt, Noise, Perturbation, Reversed, Swap, Tempo

# Each family of perturbations from mild to harsh. Noise is relative to the signal's level.
SEVERITY_LEVELS: tuple[tuple[Perturbation, ...], ...] = (
    (Noise(15), Noise(7), Noise(0), Noise(-7)),
    (Tempo(1.3), Tempo(1.7)),
    (Tempo(0.8),),
)
ALL_LEVELS = tuple(level for family in SEVERITY_LEVELS for level in family)
# The rest of a sentence should be translated as before when a fifth of it is taken out.
CUTS = (Cut(0.1, 0.3), Cut(0.3, 0.5), Cut(0.5, 0.7), Cut(0.7, 0.9))
EXCERPTS = (Excerpt(0, 0.6), Excerpt(0.4, 1))
SWAPS = (Swap(0.1, 0.9), Swap(0, 1))
CONTRASTS = (Reversed(0.3, 0.7), Reversed(0, 1))

_UNCHANGED = 90.0  # a variant at least this similar counts as the same translation
_DIFFERS = 50.0  # and one under this as a different translation
_AFTER_A_CUT = 85.0  # the similarity that a cut leaves at best
_DECAY = 0.35  # a level's weight relative to the next milder; harsh ones break any output
_LEAST_BYTES_A_SECOND = 12.0  # of UTF-8, which evens out scripts; few people speak more slowly
_SPEECH_RANGE_DB = 20.0
_GRACE_SECONDS = 0.5


@dataclass(frozen=True)
class Variant:
    """The translation of one perturbed recording, and its similarity to the original's."""

    perturbation: Perturbation
    translation: str
    similarity: float


Trial = Callable[[Perturbation], Variant]


def search_levels(levels: Sequence[Perturbation], trial: Trial) -> list[Variant]:
    """From the middle severity level, go harsher until the output changes, or milder till not."""
    middle = (len(levels) - 1) // 2
    variants = [trial(levels[middle])]
    unchanged = variants[0].similarity >= _UNCHANGED
    for perturbation in levels[middle + 1 :] if unchanged else levels[:middle][::-1]:
        variants.append(trial(perturbation))
        if (variants[-1].similarity >= _UNCHANGED) != unchanged:
            break
    return variants


def steadiness(levels: Sequence[Perturbation], variants: Sequence[Variant]) -> float:
    """The weighted mean similarity, 0 to 100. An untried level counts as the nearest one tried."""
    tried = {levels.index(variant.perturbation): variant.similarity for variant in variants}
    severities = range(len(levels))
    similarities = [tried[min(max(level, min(tried)), max(tried))] for level in severities]
    return fmean(similarities, [_DECAY**level for level in severities])


def coherence(cuts: Sequence[Variant]) -> float:
    """How far the translation keeps its wording around the cuts, 0 to 100."""
    return 100 * min(fmean(cut.similarity for cut in cuts) / _AFTER_A_CUT, 1)


def contrast(variants: Sequence[Variant], trial: Trial) -> list[Variant]:
    """Try reversed audio, which must change the output, unless a variant already has."""
    found: list[Variant] = []
    for perturbation in CONTRASTS:
        if any(variant.similarity < _DIFFERS for variant in [*variants, *found]):
            break
        found.append(trial(perturbation))
    return found


def attention(variants: Sequence[Variant]) -> float:
    """1 if the output depends on the audio, down to 0 if it is the same for every variant."""
    least = min(variant.similarity for variant in variants)
    return min(max((_UNCHANGED - least) / (_UNCHANGED - _DIFFERS), 0.0), 1.0)


def completeness(translation: str, audio: Audio, variants: Sequence[Variant]) -> float:
    """Under 1 where words seem lost: a variant says more, or there is too much speech for them."""
    size = len(translation.encode())
    # A variant that shares little with the original is a hallucination, not a fuller version.
    longest = max((len(v.translation.encode()) for v in variants if v.similarity > 10), default=0)
    levels = audio.levels()
    speech = audio.seconds * float((levels > levels.max() - _SPEECH_RANGE_DB).mean())
    expected = _LEAST_BYTES_A_SECOND * (speech - _GRACE_SECONDS)
    return float((size / max(size, longest)) ** 0.25 * size / max(size, expected))
