"""Translations, and how the search's paths become them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from giati.decoding.search.expansion import IMPLAUSIBLE_JOIN
from giati.decoding.search.features import path_features
from giati.decoding.search.hypothesis import NONE
from giati.decoding.search.output import write_paths
from giati.decoding.search.paths import Paths
from giati.decoding.sources import Readings
from giati.decoding.writing import Writer
from giati.model.model import Model
from giati.text.hours import REWRITE
from giati.text.tokens import detokenise
from giati.text.vocabulary import NUMBER, Guess, Role, SourceToken


class Phrase(NamedTuple):
    """Source words, and the target words that they gave."""

    source: str
    target: str


@dataclass(slots=True)
class Translation:
    """`score` is the model's log score. `unknown` words of the source were carried over,
    and `guessed` ones were read as known words.

    On request, `alignment` lists the phrases as written, and `features` sum to the score.
    A `concept` is named if the text is its approved translation; `score` is then its own.
    `outside_domain` marks speech of which some is far from the corpus; text is not judged.
    """

    source: str
    text: str
    score: float
    unknown: tuple[str, ...] = ()
    alignment: tuple[Phrase, ...] = ()
    features: Mapping[str, float] | None = None
    concept: str | None = None
    guessed: tuple[Guess, ...] = ()
    outside_domain: bool | None = None

    @property
    def answered_by(self) -> str:
        return "concept" if self.concept else "transducer"


def spell_paths(
    model: Model, writer: Writer, readings: Readings, paths: Paths
) -> Iterator[Translation]:
    inputs, scores = paths.inputs.tolist(), paths.scores.tolist()
    sources = [
        readings.texts[index] or _as_typed(_tokens_read(readings, paths, path))
        for path, index in enumerate(inputs)
    ]
    texts = writer.write(readings, paths, write_paths(model.transducer, paths.reads), sources)
    for path, (text, copies) in enumerate(texts):
        unknown = tuple(detokenise([each.spelling]) for each in copies if _is_untranslated(each))
        translation = Translation(sources[path], text, scores[path], unknown)
        if readings.has(inputs[path], Role.GUESSED):
            guesses = (token.guess for token in _tokens_read(readings, paths, path))
            translation.guessed = tuple(filter(None, dict.fromkeys(guesses)))
        yield translation


def _tokens_read(readings: Readings, paths: Paths, path: int) -> list[SourceToken]:
    edges = _edges_read(paths, path)
    places = readings.places[edges].tolist()
    return [
        readings.rivals.get(edge) or readings.tokens[place]
        for edge, place in zip(edges, places, strict=True)
    ]


def _edges_read(paths: Paths, path: int) -> list[int]:
    return sorted(paths.reads.values["edge"][slice(*paths.reads.offsets[path : path + 2])].tolist())


def _as_typed(tokens: Iterable[SourceToken]) -> str:
    """With the unknown words that were guessed at, and without a closing mark that was added."""
    runs = groupby((t for t in tokens if not t.role & Role.SUPPLIED), attrgetter("guess"))
    words = ([guess.word] if guess else [t.spelling for t in run] for guess, run in runs)
    return detokenise(chain.from_iterable(words))


def _is_untranslated(copy: SourceToken) -> bool:
    """A known word is copied too, if it has no faithful translation."""
    return copy.is_unknown or (copy.symbol > NUMBER and copy.spelling.isalpha())


def explain_paths(
    model: Model, writer: Writer, readings: Readings, paths: Paths
) -> Iterator[Translation]:
    """The translations with their alignments, and each feature's part in their scores."""
    features = path_features(model.transducer, readings.lattices, paths) * model.transducer.weights
    written = write_paths(model.transducer, paths.reads).tolist()
    reads = paths.reads.values.tolist()
    tokens = [readings.tokens[place] for place in readings.places.tolist()]
    for path, translation in enumerate(spell_paths(model, writer, readings, paths)):
        outputs = {
            first: detokenise(
                model.target.words[word] if word > NUMBER else tokens[edge].spelling
                for word, _, edge in words
                if model.target.words[word] != REWRITE
            )
            for first, words in groupby(written[path], itemgetter(1))
        }
        inputs: dict[int, list[SourceToken]] = {}
        for place in range(*paths.reads.offsets[path : path + 2]):
            edge, arc = reads[place]
            if arc != NONE:
                phrase = inputs[place] = []
            phrase.append(tokens[edge])
        alignment = (Phrase(_as_typed(read), outputs.get(at, "")) for at, read in inputs.items())
        scores = dict(zip(model.feature_names, features[path].tolist(), strict=True))
        took_rival = not readings.rivals.keys().isdisjoint(_edges_read(paths, path))
        if took_rival or readings.texts[paths.inputs[path]] is None:
            scores["input"] = translation.score - sum(scores.values())
        elif joins := round((sum(scores.values()) - translation.score) / IMPLAUSIBLE_JOIN):
            scores["implausible_joins"] = -IMPLAUSIBLE_JOIN * joins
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
            first.guessed + second.guessed,
            first.outside_domain or second.outside_domain,
        )

    found = (both(a, b) for rank, a in enumerate(firsts, 1) for b in seconds[: n // rank])
    return sorted(found, key=attrgetter("score"), reverse=True)[:n]
