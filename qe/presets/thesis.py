"""The configurations in the appendix of Andreeva (2024), in the JSON form of a `Config`."""

from typing import Any

Entries = list[dict[str, Any]]


def _noises(*sigmas: float) -> Entries:
    return [{"kind": "fixed-noise", "sigma": sigma} for sigma in sigmas]


def _warps(*speeds: float) -> Entries:
    return [{"kind": "warp", "speed": speed, "resampler": "resampy"} for speed in speeds]


def _rates(kind: str, *kilohertz: int) -> Entries:
    return [{"kind": kind, "rate": 1000 * rate, "resampler": "resampy"} for rate in kilohertz]


def _bands(*bands: tuple[int, int], stop: bool = False) -> Entries:
    return [{"kind": "filter", "low_hz": low, "high_hz": high, "stop": stop} for low, high in bands]


def _pairwise(metric: str, entries: Entries, *weights: float) -> dict[str, Any]:
    return {"perturbations": entries, "weights": weights or None, "metric": metric}


def _corpus(metric: str, entries: Entries) -> dict[str, Any]:
    return {"perturbations": entries, "metric": metric, "as_corpus": True}


def _ter(kind: str) -> dict[str, Any]:
    entries = _noises(0.2, 0.3, 0.35) + _warps(0.7, 2.0, 1.9) + _rates(kind, 24, 23, 22)
    return _pairwise("ter", entries, 0.8, 0.9, 0.7, 0.6, 0.8, 0.6, 0.6, 0.8, 1.0)


_LIGHT_NOISE = _noises(0.001, 0.003, 0.005, 0.007)
_HEAVY_NOISE = _noises(0.1, 0.5, 0.7)
_TIPPING_WARPS = _warps(0.66, 2.0)
_SPEECH_BAND = _bands((100, 3000))
_MIX = _HEAVY_NOISE + _TIPPING_WARPS + _SPEECH_BAND
_PASSES = _bands((100, 1100), (50, 1000), (500, 3000), (1000, 7000))
_STOPS = _bands(
    (2000, 5000), (200, 1200), (100, 1000), (500, 5000), (450, 5500), (550, 4500), stop=True
)

CONFIGURATIONS = {
    # Table A.1
    "chrf-corpus-slowdown": _corpus("chrf", _rates("slowdown", 21, 22, 23, 24, 25)),
    "chrf-corpus-resample": _corpus("chrf", _rates("resample", 21, 22, 23, 24, 25)),
    "ter-corpus": _corpus("ter", _MIX),
    "bleu-corpus": _corpus("bleu", _LIGHT_NOISE),
    # Table A.2
    "chrf-pairwise": _pairwise("chrf", _MIX),
    "ter-pairwise-slowdown": _ter("slowdown"),
    "ter-pairwise-resample": _ter("resample"),
    "bleu-pairwise": _pairwise("bleu", _LIGHT_NOISE, 0.7, 0.9, 1.3, 1.9),
    # Table A.3
    "noise-only": _pairwise("chrf", _HEAVY_NOISE),
    "warp-only": _pairwise("chrf", _TIPPING_WARPS),
    "filter-only": _pairwise("chrf", _SPEECH_BAND),
    # Table A.4, whose resampling row repeats the first column of A.1
    "noise-best": _corpus("bleu", _noises(0.003, 0.005, 0.007, 0.009, 0.012)),
    "slowdown-best": _corpus("chrf", _rates("slowdown", 21, 22, 23, 24, 25)),
    "resample-best": _corpus("chrf", _rates("resample", 21, 22, 23, 24, 25)),
    "warp-best": _corpus("chrf", _warps(0.66, 0.7, 1.9, 2.0, 2.1)),
    "filter-best": _corpus("chrf", _PASSES + _STOPS),
}
