"""A folder of concepts: the classifier, and the files that a person edits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from pathlib import Path

from giati.base.errors import InputError
from giati.concepts.approval import Approval
from giati.concepts.classifier import OUTSIDE, Classifier, Guess
from giati.concepts.language_models import words_of
from giati.concepts.storage import read_classifier, write_classifier
from giati.concepts.tables import read_answers
from giati.decoding.sources import Source
from giati.decoding.translation import Translation
from giati.decoding.translator import TranslateBatch, Translator
from giati.model.settings import CONCEPT_THRESHOLD
from giati.text.delimited import write_table
from giati.text.reading import PathLike

CLASSIFIER, ANSWERS, CLUSTERS, TRANSLATOR = (
    "classifier",
    "answers.tsv",
    "clusters.tsv",
    "model.giati",
)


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
        """The guess's label if it is sure enough and of the text's polarity; else `OUTSIDE`."""
        is_sure = best.probability >= self.threshold and words_of(text)
        return (
            best.label if is_sure and self._approval.keeps_polarity(text, best.label) else OUTSIDE
        )

    def answer(self, texts: Sequence[str]) -> list[Translation | None]:
        """The approved translation of each text that has one, unless it would lose a number."""
        found: list[Translation | None] = []
        for text, (best,) in zip(texts, self.classifier.rank(texts), strict=True):
            answer = self.answers.get(self.label(text, best))
            found.append(
                Translation(text, answer, log(best.probability), concept=best.label)
                if answer and self._approval.keeps_numbers(text, answer)
                else None
            )
        return found

    @cached_property
    def _approval(self) -> Approval:
        return Approval(self.classifier, self.answers.values())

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
        if classifier.translator:
            classifier.translator.model.save(folder / TRANSLATOR)
        write_classifier(folder / CLASSIFIER, classifier)
        if not (keep_answers and (folder / ANSWERS).exists()):
            write_table(
                folder / ANSWERS, ((each, self.answers.get(each, "")) for each in classifier.labels)
            )

    @classmethod
    def load(cls, folder: PathLike, threshold: float = CONCEPT_THRESHOLD) -> "Concepts":
        if not (path := Path(folder, CLASSIFIER)).is_file():
            raise InputError(f"{folder} is not a folder that `giati concepts train` has written")
        classifier = read_classifier(path)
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
