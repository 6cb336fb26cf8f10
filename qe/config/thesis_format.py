"""The configuration files of Andreeva (2024), put into our own JSON form."""

import json
import re
from collections.abc import Collection, Iterator
from math import isfinite
from typing import Any

from giati import InputError

# For each family and each list in it: the start of its weights' keys, the fields that an item
# of the list fills, and the rest of the perturbation.
_FAMILIES: dict[str, dict[str, tuple[str, tuple[str, ...], dict[str, Any]]]] = {
    "random_noise": {"std_ns": ("", ("sigma",), {"kind": "fixed-noise"})},
    # The thesis's code never told the system of the new rate, and its figures rest on that.
    "resampling": {
        "target_sample_rates": ("", ("rate",), {"kind": "slowdown", "resampler": "resampy"})
    },
    "speed_warp": {"speeds": ("", ("speed",), {"kind": "warp", "resampler": "resampy"})},
    "frequency_filtering": {
        "pass_cutoffs": ("pass", ("low_hz", "high_hz"), {"kind": "filter"}),
        "stop_cutoffs": ("stop", ("low_hz", "high_hz"), {"kind": "filter", "stop": True}),
    },
}


def from_thesis(document: dict[str, Any]) -> dict[str, Any]:
    """What a file leaves out is as in the thesis's code: BLEU, pairwise, and weights of 1."""
    known_keys(document, ("perturbation", "weights", "metric", "as_corpus"), "the configuration")
    entries = dict(_entries(document["perturbation"]))
    metric = document.get("metric", "bleu")
    return {
        "perturbations": list(entries.values()),
        "weights": _weights(document.get("weights"), entries),
        "metric": metric.strip().lower() if isinstance(metric, str) else metric,
        "as_corpus": document.get("as_corpus", False),
    }


def known_keys(mapping: object, keys: Collection[str], place: str) -> None:
    """Refuse anything but a JSON object with some of `keys`."""
    if not isinstance(mapping, dict):
        raise InputError(f"{place} must be an object, in braces")
    for key in mapping:
        if key not in keys:
            raise InputError(f"unknown key {key!r} in {place}; the keys are {', '.join(keys)}")


def _entries(families: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each perturbation, after the key that its weight would have."""
    known_keys(families, _FAMILIES, '"perturbation"')
    for family, lists in families.items():
        known_keys(lists, _FAMILIES[family], f'"{family}"')
        for name, items in lists.items():
            prefix, fields, rest = _FAMILIES[family][name]
            if not isinstance(items, list):
                raise InputError(f'"{name}" must be a list, in square brackets')
            for item in items:
                values = item if prefix else [item]
                if not isinstance(values, list) or len(values) != len(fields):
                    raise InputError(f'"{name}" holds pairs [low, high], not {json.dumps(item)}')
                if not all(type(value) in (int, float) and isfinite(value) for value in values):
                    raise InputError(f'a value in "{name}" must be a number: {json.dumps(item)}')
                key = f"{family}-{prefix}{tuple(values) if prefix else item}"
                yield _respelled(key), rest | dict(zip(fields, values, strict=True))


def _weights(given: Any, keys: Collection[str]) -> list[float] | None:
    if given is None or given == {}:
        return None
    if not isinstance(given, dict):
        raise InputError('"weights" must be an object, in braces')
    weights = {_respelled(key): weight for key, weight in given.items()}
    if len(weights) < len(given):
        raise InputError('two keys in "weights" name the same perturbation')
    known_keys(weights, keys, '"weights"')
    return [weights.get(key, 1.0) for key in keys]


def _respelled(key: str) -> str:
    """One spelling for `speed_warp-2` and `-2.0`, and for `pass(300,5000)` and `(300, 5000)`."""
    spaced = "".join(key.split()).replace(",", ", ")
    return re.sub(r"\d*\.?\d+(e-?\d+)?", lambda number: f"{float(number[0]):.12g}", spaced)
