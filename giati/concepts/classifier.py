"""The classifier: each concept's evidence, mixed into probabilities that leave room for none."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.concepts.language_models import LanguageModels, words_of
from giati.concepts.linear import Linear
from giati.concepts.mixing import INTERPOLATIONS, Mix, fit_mix, probabilities, tempered
from giati.decoding.translator import Translator
from giati.model.settings import CONCEPT_NBEST

OUTSIDE = "oos"  # the label of what belongs to no concept
MAX_EXAMPLES, MAX_CONCEPTS = 200_000, 2000
_HELD_OUT_EVERY = 5
_BATCH = 1024


class Guess(NamedTuple):
    label: str
    probability: float


@dataclass(frozen=True)
class Classifier:
    """With a `translator`, `enriched` models know each concept by its examples' n-best lists.

    `examples` are each label's, as bare words. A folder of giati 0.1.0 has none.
    """

    labels: list[str]
    linear: Linear
    models: LanguageModels
    mix: Mix
    translator: Translator | None = None
    enriched: LanguageModels | None = None
    examples: Mapping[str, Sequence[str]] | None = None

    @property
    def calibrated(self) -> Mix:
        return tempered(self.mix, self.linear.text_count / len(self.labels))

    def rank(self, texts: Sequence[str], n: int = 1) -> list[list[Guess]]:
        """The `n` likeliest concepts of each text. What is left of 1 is the chance of none."""
        guesses = []
        for start in range(0, len(texts), _BATCH):
            evidence = self.evidence(texts[start : start + _BATCH], [self.mix.interpolation])
            for row in probabilities(evidence[0], self.calibrated):
                best = np.argsort(-row, kind="stable")[:n].tolist()
                guesses.append([Guess(self.labels[each], float(row[each])) for each in best])
        return guesses

    def evidence(self, texts: Sequence[str], interpolations: Sequence[float]) -> Array:
        """By interpolation weight, source of evidence, text and concept."""
        sources = [self.linear.scores(texts), self.models.scores(texts, interpolations)]
        if self.translator and self.enriched:
            translations = [each.text for each in self.translator.translate_all(texts)]
            sources.append(self.enriched.scores(translations, interpolations))
        return np.stack(np.broadcast_arrays(*sources), axis=1, dtype=np.float32)


def train_classifier(
    examples: Sequence[tuple[str, str]],
    translator: Translator | None = None,
    nbest: int = CONCEPT_NBEST,
    made: Mapping[str, list[str]] | None = None,
) -> Classifier:
    """From texts and their labels. The mix is tuned on every fifth example of each label.

    `made` are n-best lists that the caller already has, by text.
    """
    examples = [(text, label) for text, label in examples if words_of(text)]
    labels = sorted({label for _, label in examples} - {OUTSIDE})
    if not 0 < len(labels) <= MAX_CONCEPTS or len(examples) > MAX_EXAMPLES:
        raise InputError(
            f"{len(labels):,} concepts and {len(examples):,} examples; "
            f"give 1 to {MAX_CONCEPTS:,} concepts, and up to {MAX_EXAMPLES:,} examples"
        )
    real, numbers = len(examples), {label: number for number, label in enumerate(labels)}
    # A label such as `freeze_account` is one more way to say it.
    examples += [(name, label) for label in labels if (name := _as_text(label))]
    texts = [text for text, _ in examples]
    concepts = np.array([numbers.get(label, len(labels)) for _, label in examples])
    lists = dict(made or {})
    if translator:
        lists |= nbest_lists(translator, set(texts) - lists.keys(), nbest)

    def train(chosen: Array) -> Classifier:
        own = [texts[each] for each in chosen], concepts[chosen], len(labels)
        enriched = None
        if lists:
            row_ids = np.repeat(concepts[chosen], [len(lists[texts[each]]) for each in chosen])
            translations = [text for each in chosen for text in lists[texts[each]]]
            enriched = LanguageModels.train(translations, row_ids, len(labels))
        linear, models = Linear.train(*own), LanguageModels.train(*own)
        return Classifier(labels, linear, models, Mix(), translator, enriched)

    everything, held, mix = np.arange(len(texts)), held_out(concepts[:real]), Mix()
    if len(held):
        trial = train(np.setdiff1d(everything, held))
        mix = fit_mix(
            trial.evidence([texts[each] for each in held], INTERPOLATIONS), concepts[held]
        )
    worded: dict[str, list[str]] = {label: [] for label in labels}
    for text, label in examples[:real]:
        if label != OUTSIDE:
            worded[label].append(" ".join(words_of(text)))
    return replace(train(everything), mix=mix, examples=worded)


def nbest_lists(translator: Translator, texts: Iterable[str], n: int) -> dict[str, list[str]]:
    return {text: [each.text for each in translator.nbest(text, n)] for text in set(texts)}


def held_out(concepts: Array) -> Array:
    """The place of every fifth example of each concept, or of a few thousand of them."""
    order = np.argsort(concepts, kind="stable")
    ranks = np.arange(len(order)) - np.searchsorted(concepts[order], concepts[order])
    held: Array = order[ranks % _HELD_OUT_EVERY == _HELD_OUT_EVERY - 1]
    return held[:: len(held) * int(concepts.max() + 1) // 500_000 + 1]


def _as_text(label: str) -> str:
    """The label's words; none for a cluster's number."""
    return " ".join(re.findall(r"[^\W\d_]{2,}", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)))
