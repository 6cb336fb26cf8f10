"""A folder of concepts: the classifier, and the files that a person edits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import isfinite, log
from pathlib import Path
from typing import Any

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.concepts.classifier import OUTSIDE, Classifier, Guess
from giati.concepts.language_models import LanguageModels, words_of
from giati.concepts.linear import Linear
from giati.concepts.mixing import Mix
from giati.concepts.tables import read_answers, write_table
from giati.decoding.sources import Source
from giati.decoding.translation import Translation
from giati.decoding.translator import TranslateBatch, Translator
from giati.model.container import read_container, write_container
from giati.model.ngram import automaton
from giati.model.settings import CONCEPT_THRESHOLD
from giati.model.validation import check_ngrams, check_words, require, validating
from giati.text.reading import PathLike

CLASSIFIER, ANSWERS, CLUSTERS, TRANSLATOR = (
    "classifier",
    "answers.tsv",
    "clusters.tsv",
    "model.giati",
)
_VIEWS = ("models", "enriched")
_NGRAM_TYPES = {"states": automaton.STATE, "arcs": automaton.ARC, "roots": np.dtype(np.int64)}
_DTYPES: dict[str, np.dtype[Any]] = {
    **dict.fromkeys(["rarity", "weights"], np.dtype(np.float32)),
    **{f"{view}.{name}": dtype for view in _VIEWS for name, dtype in _NGRAM_TYPES.items()},
}


@dataclass(frozen=True)
class Concepts:
    """`answers` are approved translations by label, given from a probability of `threshold`."""

    classifier: Classifier
    answers: Mapping[str, str]
    threshold: float = CONCEPT_THRESHOLD

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise InputError(f"the threshold must be from 0 to 1, not {self.threshold}")

    def label(self, text: str, best: Guess) -> str:
        """The guess's label if it is sure enough, and else `OUTSIDE`."""
        return best.label if best.probability >= self.threshold and words_of(text) else OUTSIDE

    def answer(self, texts: Sequence[str]) -> list[Translation | None]:
        """The approved translation of each text that has one."""
        found: list[Translation | None] = []
        for text, (best,) in zip(texts, self.classifier.rank(texts), strict=True):
            answer = self.answers.get(self.label(text, best))
            found.append(
                Translation(text, answer, log(best.probability), concept=best.label)
                if answer
                else None
            )
        return found

    def wrap(self, translate: TranslateBatch) -> TranslateBatch:
        """`translate`, but a source that has an approved translation gets only that."""

        def answering(sources: Sequence[Source], n: int, explain: bool) -> list[list[Translation]]:
            lists = translate(sources, n, explain)
            answers = self.answer([found[0].source for found in lists])
            return [[one] if one else found for one, found in zip(answers, lists, strict=True)]

        return answering

    def save(self, folder: PathLike, keep_answers: bool = False) -> None:
        """`keep_answers` leaves the folder's own file of them as it is."""
        folder, classifier = Path(folder), self.classifier
        check_folder(folder)
        linear = classifier.linear
        header = {"labels": classifier.labels, "features": linear.features, "mix": classifier.mix}
        arrays = {"rarity": linear.rarity, "weights": linear.weights}
        for view in _VIEWS:
            if models := getattr(classifier, view):
                header[view] = models.words
                arrays |= {f"{view}.{name}": part for name, part in models.ngrams._asdict().items()}
        if classifier.translator:
            classifier.translator.model.save(folder / TRANSLATOR)
        write_container(folder / CLASSIFIER, header, arrays)
        if not (keep_answers and (folder / ANSWERS).exists()):
            write_table(
                folder / ANSWERS, ((each, self.answers.get(each, "")) for each in classifier.labels)
            )

    @classmethod
    def load(cls, folder: PathLike, threshold: float = CONCEPT_THRESHOLD) -> "Concepts":
        if not (path := Path(folder, CLASSIFIER)).is_file():
            raise InputError(f"{folder} is not a folder that `giati concepts train` has written")
        header, arrays = read_container(path, _DTYPES)
        with validating(path):
            classifier = _classifier(header, arrays)
        if classifier.enriched:
            classifier = replace(classifier, translator=Translator.load(path.with_name(TRANSLATOR)))
        return cls(classifier, read_answers(path.with_name(ANSWERS), classifier.labels), threshold)


def check_folder(folder: Path) -> None:
    """Refuse to write among files that are not ours."""
    names: Iterable[str] = (each.name for each in folder.iterdir()) if folder.is_dir() else ()
    ours = {CLASSIFIER, ANSWERS, CLUSTERS, TRANSLATOR}
    is_foreign = any(name not in ours and not name.startswith(".") for name in names)
    if folder.is_file() or (is_foreign and not (folder / CLASSIFIER).is_file()):
        raise InputError(f"{folder} exists and is not a folder of concepts; name a new one")


def _classifier(header: dict[str, Any], arrays: dict[str, Array]) -> Classifier:
    """What a file holds, checked, and still without its translator."""
    labels, features, (own, none, weights) = header["labels"], header["features"], header["mix"]
    mix = Mix(float(own), float(none), tuple(map(float, weights)))
    linear = Linear(features, arrays["rarity"], arrays["weights"])
    check_words(labels, features)
    require(labels and linear.weights.shape == (len(features), len(labels)), "weights")
    require(linear.rarity.shape == (len(features) + 1,), "weights")

    def view(name: str) -> LanguageModels:
        parts: list[Any] = [arrays[f"{name}.{part}"] for part in _NGRAM_TYPES]
        models = LanguageModels(header[name], automaton.Ngrams(*parts))
        check_words(models.words)
        require(check_ngrams(models.ngrams) == [models.size] * (len(labels) + 1), "n-grams")
        return models

    enriched = view("enriched") if "enriched" in header else None
    require(all(map(isfinite, [mix.none, *mix.weights])) and 0 <= mix.interpolation < 1, "mix")
    require(len(mix.weights) >= 2 + bool(enriched), "mix")
    return Classifier(labels, linear, view("models"), mix, None, enriched)
