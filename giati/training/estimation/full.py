"""The default model: phrase-based and log-linear, with GIATI's joint n-gram as one feature."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, Records
from giati.base.numbering import number
from giati.base.ragged import Ragged
from giati.model.assembly import assemble, weigh
from giati.model.reordering import DISTORTION_LIMIT, Network
from giati.model.transducer import NO_LINK, NOTHING, REORDERING_FEATURES, ROW, Transducer
from giati.text.vocabulary import NAME, NUMBER
from giati.training.estimation.categories import Classes
from giati.training.estimation.extraction import Side, extract
from giati.training.estimation.lexicon import Linked, lexical_scores
from giati.training.estimation.phrase_table import Tallies, build_phrase_table, sums
from giati.training.estimation.streams import estimate_streams, streams_of
from giati.training.estimation.weights import DEFAULT_WEIGHTS

_LONGEST_SOURCE = 11


class Aligned(NamedTuple):
    """A corpus with its links. `starts` may mark the source tokens that begin a chunk."""

    source: Ragged
    target: Ragged
    links: Ragged
    starts: Array | None

    def take(self, pairs: Array) -> "Aligned":
        starts = (
            None if self.starts is None else self.source.holding(self.starts).take(pairs).values
        )
        return Aligned(
            self.source.take(pairs), self.target.take(pairs), self.links.take(pairs), starts
        )


class FullModelConfig(NamedTuple):
    """What a full model is made of, besides its corpus.

    `glued` marks the target symbols that touch a neighbour. `target_text` is monolingual.
    """

    has_phrases: bool
    classes: Classes | None
    order: int
    glued: Array
    target_text: Ragged


def infer_full(
    corpus: Aligned, config: FullModelConfig, network: Network
) -> tuple[Transducer, list[str]]:
    """A transducer under the default weights, and the names of its features."""
    sentences, words = corpus.source.size, len(network.traits)
    corpus = _with_every_word(corpus, words)
    linked = Linked.of(corpus.source, corpus.target, corpus.links)
    source = Side.of(corpus.source, linked.source, linked.target)
    target = Side.of(corpus.target, linked.target, linked.source)
    streams = streams_of(
        source.words.values, target.words.values, linked, config.classes, config.order
    )

    rows = np.zeros(len(corpus.target.values), ROW)
    rows["word"], rows["symbols"] = corpus.target.values, NOTHING
    rows["link"] = NO_LINK
    rows["link"][linked.target] = corpus.links.values["source"]
    rows["symbols"][:, : len(streams)] = np.column_stack([s.symbols for s in streams.values()])

    phrases = extract(source, target, _LONGEST_SOURCE)
    if not config.has_phrases:
        phrases = phrases[_is_minimal(phrases, source, target)]
    tallies = _tallies(source, target, linked, config.glued)
    if corpus.starts is not None:
        tallies.pair["broken_chunks"] = _broken_chunks(phrases, corpus.starts)
    table, names = build_phrase_table(phrases, source, tallies, streams["joint"].symbols)
    ngrams = estimate_streams(streams, corpus.target.offsets[: sentences + 1], config.target_text)
    transducer = assemble(table.sources, words, table.arcs, table.features, rows, ngrams)
    names = [*streams, *names, *REORDERING_FEATURES]
    weights = np.array([DEFAULT_WEIGHTS[name] for name in names])
    transducer = transducer._replace(network=network, distortion_limit=DISTORTION_LIMIT)
    return weigh(transducer, weights), names


def _tallies(source: Side, target: Side, linked: Linked, glued: Array) -> Tallies:
    sources, targets = source.words.values, target.words.values
    return Tallies(
        {
            "lexical_source": lexical_scores(sources, linked.source, targets[linked.target]),
            "deletions": -(source.last < 0).astype(int),
        },
        {
            "lexical_target": lexical_scores(targets, linked.target, sources[linked.source]),
            "insertions": -(target.last < 0).astype(int),
            "words": ~glued[targets],
            "glued": glued[targets],
        },
        {},
    )


def _is_minimal(phrases: Records, source: Side, target: Side) -> Array:
    """Whether one side of each pair has a single linked word."""
    sources = sums(source.last >= 0, phrases["source"], phrases["source_length"])
    targets = sums(target.last >= 0, phrases["target"], phrases["target_length"])
    minimal: Array = np.minimum(sources, targets) == 1
    return minimal


def _broken_chunks(phrases: Records, starts: Array) -> Array:
    """Minus the number of each phrase's ends that lie inside a chunk."""
    edges = np.append(starts, True).astype(np.int8)
    broken: Array = (
        edges[phrases["source"]] + edges[phrases["source"] + phrases["source_length"]] - 2
    )
    return broken


def _with_every_word(corpus: Aligned, words: int) -> Aligned:
    """Add a one-word pair for each source word that no arc would translate alone."""
    linked = Linked.of(corpus.source, corpus.target, corpus.links)
    source = Side.of(corpus.source, linked.source, linked.target)
    alone = extract(source, Side.of(corpus.target, linked.target, linked.source), 1)
    sources, targets = corpus.source.values[linked.source], corpus.target.values[linked.target]
    pairs, firsts = number(sources, targets)
    strength = np.bincount(pairs) ** 2 / np.bincount(targets)[targets[firsts]]
    by_strength = firsts[np.argsort(strength, kind="stable")]
    best = np.full(words, NAME, np.int32)  # a word never linked is copied
    best[sources[by_strength]] = targets[by_strength]
    best[NUMBER] = NUMBER
    missing = np.setdiff1d(
        np.arange(1, words, dtype=np.int32), source.words.values[alone["source"]]
    )
    offsets = np.arange(len(missing) + 1)
    return Aligned(
        corpus.source.followed_by(Ragged(missing, offsets)),
        corpus.target.followed_by(Ragged(best[missing], offsets)),
        corpus.links.followed_by(
            Ragged(np.zeros(len(missing), corpus.links.values.dtype), offsets)
        ),
        None if corpus.starts is None else np.append(corpus.starts, np.ones(len(missing), bool)),
    )
