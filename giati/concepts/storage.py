"""The classifier's file, in the container of a model. Its translator is stored apart."""

from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np

from giati.base.kernel import Array
from giati.concepts.classifier import Classifier
from giati.concepts.language_models import LanguageModels
from giati.concepts.linear import Linear
from giati.concepts.mixing import Mix
from giati.model.container import read_container, write_container
from giati.model.ngram import automaton
from giati.model.validation import check_ngrams, check_words, require, validating

_VIEWS = ("models", "enriched")
_NGRAM_TYPES = {"states": automaton.STATE, "arcs": automaton.ARC, "roots": np.dtype(np.int64)}
_DTYPES: dict[str, np.dtype[Any]] = {
    **dict.fromkeys(["rarity", "weights"], np.dtype(np.float32)),
    **{f"{view}.{name}": dtype for view in _VIEWS for name, dtype in _NGRAM_TYPES.items()},
}


def write_classifier(path: Path, classifier: Classifier) -> None:
    linear = classifier.linear
    header: dict[str, Any] = {
        "labels": classifier.labels,
        "features": linear.features,
        "mix": classifier.mix,
    }
    arrays = {"rarity": linear.rarity, "weights": linear.weights}
    for view in _VIEWS:
        if models := getattr(classifier, view):
            header[view] = models.words
            arrays |= {f"{view}.{name}": part for name, part in models.ngrams._asdict().items()}
    if classifier.examples:
        header["examples"] = [classifier.examples[label] for label in classifier.labels]
    write_container(path, header, arrays)


def read_classifier(path: Path) -> Classifier:
    header, arrays = read_container(path, _DTYPES)
    with validating(path):
        return _classifier(header, arrays)


def _classifier(header: dict[str, Any], arrays: dict[str, Array]) -> Classifier:
    """What a file holds, checked, and still without its translator."""
    labels, features, (own, none, weights) = header["labels"], header["features"], header["mix"]
    mix = Mix(float(own), float(none), tuple(map(float, weights)))
    linear = Linear(features, arrays["rarity"], arrays["weights"])
    check_words(labels, features)
    require(labels and linear.weights.shape == (len(features), len(labels)), "weights")
    require(linear.rarity.shape == (len(features) + 1,) and linear.text_count > 0, "weights")

    def view(name: str) -> LanguageModels:
        parts: list[Any] = [arrays[f"{name}.{part}"] for part in _NGRAM_TYPES]
        models = LanguageModels(header[name], automaton.Ngrams(*parts))
        check_words(models.words)
        require(check_ngrams(models.ngrams) == [models.size] * (len(labels) + 1), "n-grams")
        return models

    enriched = view("enriched") if "enriched" in header else None
    require(all(map(isfinite, [mix.none, *mix.weights])) and 0 <= mix.interpolation < 1, "mix")
    require(len(mix.weights) >= 2 + bool(enriched), "mix")
    examples = dict(zip(labels, header["examples"], strict=True)) if "examples" in header else None
    require(all(isinstance(x, str) for each in (examples or {}).values() for x in each), "examples")
    return Classifier(labels, linear, view("models"), mix, None, enriched, examples)
