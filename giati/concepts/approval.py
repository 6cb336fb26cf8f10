"""What may stand between a sure concept and its approved answer."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from giati.concepts.classifier import Classifier
from giati.concepts.language_models import words_of
from giati.concepts.languages import languages_of
from giati.concepts.polarity import PolarityCheck
from giati.concepts.quantities import keeps_numbers

_SAMPLES = 100


class Approval:
    """Where the classifier has not kept its examples, samples of its n-grams stand in for them."""

    def __init__(self, classifier: Classifier, answers: Iterable[str]) -> None:
        self._classifier = classifier
        self._answer_languages = languages_of(map(words_of, answers))
        self._polarity = PolarityCheck(self._examples, self._languages, not classifier.examples)

    def keeps_polarity(self, text: str, label: str) -> bool:
        return self._polarity.agrees(text, label)

    def keeps_numbers(self, text: str, answer: str) -> bool:
        return keeps_numbers(text, answer, self._languages, self._answer_languages)

    def _examples(self, label: str) -> Sequence[str]:
        if examples := self._classifier.examples:
            return examples[label]
        return self._classifier.models.sample(self._classifier.labels.index(label), _SAMPLES)

    @cached_property
    def _languages(self) -> tuple[str, ...]:
        if examples := self._classifier.examples:
            return languages_of(text.split() for texts in examples.values() for text in texts)
        background = len(self._classifier.labels)
        return languages_of(
            map(str.split, self._classifier.models.sample(background, 5 * _SAMPLES))
        )
