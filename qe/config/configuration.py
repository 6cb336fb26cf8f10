"""A fixed list of perturbations, and how their translations make a score."""

import json
import math
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from statistics import fmean
from typing import Any

from giati import InputError
from giati.support import replacing
from qe.config.thesis_format import from_thesis, known_keys
from qe.metrics.similarity import check_metric, corpus_similarity, similarity
from qe.perturbations import Perturbation

MAX_PERTURBATIONS = 1000
MAX_FILE_BYTES = 1 << 20


@dataclass(frozen=True)
class Config:
    """`weights` are even unless given, and count only in pairwise scoring, not `as_corpus`."""

    perturbations: tuple[Perturbation, ...]
    weights: tuple[float, ...] | None = None
    metric: str = "chrf"
    as_corpus: bool = False

    def __post_init__(self) -> None:
        count = len(self.perturbations)
        if not 1 <= count <= MAX_PERTURBATIONS:
            raise InputError(f"{count} perturbations; give from 1 to {MAX_PERTURBATIONS:,}")
        check_metric(self.metric)
        if not isinstance(self.as_corpus, bool):
            raise InputError(f"as_corpus must be true or false, not {self.as_corpus!r}")
        object.__setattr__(self, "perturbations", tuple(self.perturbations))
        if self.weights is not None:
            object.__setattr__(self, "weights", _checked(self.weights, self.perturbations))

    def score(self, original: str, variants: Sequence[str]) -> float:
        """0 to 100, from the original's translation and one for each perturbation, in order."""
        if len(variants) != len(self.perturbations):
            raise ValueError(f"{len(variants)} variants of {len(self.perturbations)} perturbations")
        if self.as_corpus:
            return corpus_similarity(original, variants, self.metric)
        scores = [similarity(original, variant, self.metric) for variant in variants]
        return min(fmean(scores, self.weights), 100.0)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"perturbations": [each.to_dict() for each in self.perturbations]}

    @classmethod
    def from_dict(cls, document: dict[str, Any]) -> "Config":
        """From our JSON form or the thesis's."""
        if isinstance(document, dict) and "perturbation" in document:
            document = from_thesis(document)
        known_keys(document, [field.name for field in fields(cls)], "the configuration")
        if not isinstance(entries := document.get("perturbations"), list):
            raise InputError('a configuration needs a list of "perturbations"')
        settings = {key: value for key, value in document.items() if key != "perturbations"}
        return cls(tuple(map(Perturbation.from_dict, entries)), **settings)

    def save(self, path: str | os.PathLike[str]) -> None:
        with replacing(Path(path)) as scratch:
            scratch.write_text(json.dumps(self.to_dict(), indent=2) + "\n", "utf-8")


def load_config(path: str | os.PathLike[str]) -> Config:
    """Read a file that `Config.save` wrote, or one in the thesis's format."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise InputError("larger than the limit of 1 MB for a configuration")
        return Config.from_dict(json.loads(content, object_pairs_hook=_without_repeats))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{path}, {place}: not valid JSON ({error.msg})") from None
    except (UnicodeError, RecursionError):
        raise InputError(f"{path}: not a configuration in JSON and UTF-8") from None
    except (ValueError, OverflowError) as error:
        raise InputError(f"{path}: {error}") from None


def _checked(weights: Sequence[float], perturbations: Sequence[Perturbation]) -> tuple[float, ...]:
    if not isinstance(weights, list | tuple) or len(weights) != len(perturbations):
        raise InputError(f"weights must be a list of {len(perturbations)}, one a perturbation")
    for weight, perturbation in zip(weights, perturbations, strict=True):
        is_number = isinstance(weight, int | float) and not isinstance(weight, bool)
        if not (is_number and 0 <= weight < math.inf):
            raise InputError(f"{perturbation.name}: a weight is a number from 0 up, not {weight!r}")
    if not any(weights):
        raise InputError("all the weights are 0")
    return tuple(map(float, weights))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise InputError(f"the key {key!r} is given {count} times")
    return dict(pairs)
