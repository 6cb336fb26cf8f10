"""Translations, and how the search's paths become them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from giati.decoding.search.features import path_features
from giati.decoding.search.hypothesis import NONE
from giati.decoding.search.output import write_paths
from giati.decoding.search.paths import Paths
from giati.decoding.sources import Readings
from giati.model.model import Model
from giati.text.casing import starts_with_capital
from giati.text.tokens import detokenise
from giati.text.vocabulary import NUMBER


class Phrase(NamedTuple):
    """Source words, and the target words that they gave."""

    source: str
    target: str


@dataclass(slots=True)
class Translation:
    """`score` is the model's log score. `unknown` words of the source were carried over.

    On request, `alignment` lists the phrases as written, and `features` sum to the score.
    A `concept` is named if the text is its approved translation; `score` is then its own.
    """

    source: str
    text: str
    score: float
    unknown: tuple[str, ...] = ()
    alignment: tuple[Phrase, ...] = ()
    features: Mapping[str, float] | None = None
    concept: str | None = None

    @property
    def answered_by(self) -> str:
        return "concept" if self.concept else "transducer"


def spell_paths(model: Model, readings: Readings, paths: Paths) -> Iterator[Translation]:
    written = write_paths(model.transducer, paths.reads)
    tokens, texts = readings.tokens, readings.texts
    copies: list[dict[int, str]] = [{} for _ in range(len(paths.scores))]
    unknown: list[tuple[str, ...]] = [()] * len(copies)
    places = np.flatnonzero(written.values["word"] <= NUMBER)
    for path, place, edge in zip(
        written.row_ids[places].tolist(),
        written.positions[places].tolist(),
        written.values["edge"][places].tolist(),
        strict=True,
    ):
        copies[path][place] = tokens[edge].spelling
        if tokens[edge].is_unknown:
            unknown[path] += (detokenise([tokens[edge].spelling]),)
    words = written.holding(written.values["word"]).tolist()
    for path, (index, score) in enumerate(
        zip(paths.inputs.tolist(), paths.scores.tolist(), strict=True)
    ):
        if (source := texts[index]) is None:
            edges = np.sort(
                paths.reads.values["edge"][slice(*paths.reads.offsets[path : path + 2])]
            )
            source = detokenise(tokens[edge].spelling for edge in edges.tolist())
        text = model.target.write(words[path], copies[path], starts_with_capital(source))
        yield Translation(source, text, score, unknown[path])


def explain_paths(model: Model, readings: Readings, paths: Paths) -> Iterator[Translation]:
    """The translations with their alignments, and each feature's part in their scores."""
    features = path_features(model.transducer, readings.lattices, paths) * model.transducer.weights
    written = write_paths(model.transducer, paths.reads).tolist()
    reads = paths.reads.values.tolist()
    for path, translation in enumerate(spell_paths(model, readings, paths)):
        outputs = {
            phrase: detokenise(
                model.target.words[word] if word > NUMBER else readings.tokens[edge].spelling
                for word, _, edge in words
            )
            for phrase, words in groupby(written[path], itemgetter(1))
        }
        inputs: dict[int, list[str]] = {}
        for place in range(*paths.reads.offsets[path : path + 2]):
            edge, arc = reads[place]
            if arc != NONE:
                spellings = inputs[place] = []
            spellings.append(readings.tokens[edge].spelling)
        alignment = (Phrase(detokenise(read), outputs.get(at, "")) for at, read in inputs.items())
        scores = dict(zip(model.feature_names, features[path].tolist(), strict=True))
        if readings.texts[paths.inputs[path]] is None:
            scores["input"] = translation.score - sum(scores.values())
        yield replace(translation, alignment=tuple(alignment), features=scores)


def add_score(translation: Translation, feature: str, score: float) -> None:
    translation.score += score
    if translation.features is not None:
        translation.features = {**translation.features, feature: score}


def concatenate(
    firsts: Sequence[Translation], seconds: Sequence[Translation], n: int
) -> list[Translation]:
    """The `n` best ways to follow one ranked list's translation by another's."""

    def both(first: Translation, second: Translation) -> Translation:
        features = Counter(first.features)
        features.update(second.features or {})
        return Translation(
            f"{first.source} {second.source}",
            f"{first.text} {second.text}".strip(),
            first.score + second.score,
            first.unknown + second.unknown,
            first.alignment + second.alignment,
            dict(features) or None,
            f"{first.concept} {second.concept}" if first.concept and second.concept else None,
        )

    found = (both(a, b) for rank, a in enumerate(firsts, 1) for b in seconds[: n // rank])
    return sorted(found, key=attrgetter("score"), reverse=True)[:n]
