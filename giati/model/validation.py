"""Checks on what a file holds, since the kernels trust every index that they are given.

A checksum finds accidents, but not a file that another program wrote. Each check is one pass.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.base.ragged import slices
from giati.model.corpus import Corpus
from giati.model.ngram.automaton import NO_STATE, Ngrams
from giati.model.reordering import ROLES, WIDTH, Network
from giati.model.transducer import JOINS_SHAPE, MAX_NGRAMS, NOTHING, REORDERING_FEATURES, Transducer
from giati.text.vocabulary import NAME, NUMBER, RESERVED

_MAX_DISTORTION_LIMIT = 62  # a hypothesis marks what it has covered in the bits of one integer


@contextmanager
def validating(path: Path) -> Iterator[None]:
    """Refuse the file if a check fails, or if a part is missing or of another type."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        cause = f" ({error})" if isinstance(error, InputError) else ""
        raise InputError(f"{path} is damaged{cause}; copy or train the model again") from error


def require(holds: object, part: str) -> None:
    if not holds:
        raise InputError(f"in its {part}")


def check_words(*lists: list[str]) -> None:
    for words in lists:
        require(isinstance(words, list) and set(map(type, words)) <= {str} and all(words), "words")


def check_transducer(transducer: Transducer, source_words: int, target_words: int) -> None:
    trie, arcs, features, rows, ngrams, weights, network, joins, distortion_limit = transducer
    require(trie.ndim == arcs.ndim == rows.ndim == 1, "shapes")
    require(min(source_words, target_words) >= len(RESERVED), "words")
    require(_runs(trie["children"], source_words, len(trie) - 1), "phrases")
    require(_runs(trie["arcs"], 0, len(arcs)), "phrases")
    require(_within(trie["label"], 0, source_words), "phrases")
    _check_outputs(transducer, target_words)
    symbols = check_ngrams(ngrams)
    require(len(symbols) <= MAX_NGRAMS, "n-grams")
    for model, count in enumerate(symbols):
        require(_within(rows["symbols"][:, model], NOTHING, count), "outputs")
    _check_network(network, source_words)
    require(distortion_limit == len(network.distances), "network")
    require(joins.shape == JOINS_SHAPE, "outputs")
    require(trie["arcs"][NAME] < trie["arcs"][NAME + 1], "phrases")  # anything can be copied
    own = len(weights) - len(symbols) - len(REORDERING_FEATURES) * bool(distortion_limit)
    require(weights.ndim == 1 and np.isfinite(weights).all(), "weights")
    require(features.shape == (len(arcs), own), "weights")


def check_ngrams(ngrams: Ngrams) -> list[int]:
    """How many symbols each model has. No symbol can lead a model out of its own states."""
    states, arcs, roots = ngrams
    require(states.ndim == arcs.ndim == roots.ndim == 1 and roots[0] == 0, "n-grams")
    counts, done = [], 0
    for model in range(len(roots)):
        own = ngrams.states_of(model)
        first = states["first"][own.start : own.stop + 1].copy()
        require(own and first[0] == done and (first[1:] > first[:-1]).all(), "n-grams")
        require(_within(arcs["next"][first[0] : first[-1]], own.start, own.stop), "n-grams")
        # Backing off leads to an earlier state, and so ends at the root.
        root, shorter = states["shorter"][own.start], states["shorter"][own.start + 1 : own.stop]
        require(root == NO_STATE and _within(shorter, own.start, own.stop), "n-grams")
        require((shorter < np.arange(own.start + 1, own.stop, dtype=np.int32)).all(), "n-grams")
        counts.append(int(first[1] - first[0]))
        done = first[-1]
    require(done == len(arcs), "n-grams")
    return counts


def check_corpus(corpus: Corpus, source_words: int, copied: int) -> None:
    words, tokens, offsets, numbers = corpus
    require(words.ndim == offsets.ndim == 1 and tokens.shape == words.shape, "corpus")
    require(_runs(offsets, 0, len(words)) and _within(words, 0, source_words), "corpus")
    require(numbers.shape in ((0,), (np.count_nonzero(words == NUMBER),)), "corpus")
    require(_within(numbers, 0, copied), "corpus")


def _check_outputs(transducer: Transducer, target_words: int) -> None:
    """Each arc has its rows, and copies a name or number only from the phrase that it reads."""
    trie, arcs, rows = transducer.trie, transducer.arcs, transducer.rows
    starts, words = arcs["row"].copy(), rows["word"].copy()
    ends = starts + arcs["rows"]
    require(_within(starts, 0, len(rows) + 1) and _within(ends, 0, len(rows) + 1), "arcs")
    require(_within(words, NOTHING, target_words), "outputs")
    node, levels = 0, []  # the first arc of each length of phrase
    while node < len(trie) - 1:
        levels.append(trie["arcs"][node])
        require(trie["children"][node] > node, "phrases")
        node = trie["children"][node]
    copies = np.append(False, (words != NOTHING) & (words <= NUMBER))
    before = copies.cumsum(dtype=np.int32)
    firsts = before.take(starts)
    counts = before.take(ends) - firsts
    copying = np.flatnonzero(counts)
    links = slices(rows["link"][copies[1:]], firsts[copying], counts[copying])
    row_ids = copying[links.row_ids]
    places = links.values - arcs["origin"][row_ids]  # wraps around, as in the search
    require((places < np.searchsorted(levels, row_ids, "right")).all(), "outputs")


def _check_network(network: Network, source_words: int) -> None:
    traits, vectors, distances, output = network
    require(vectors.shape[1:] == (ROLES, WIDTH) and distances.shape[1:] == (WIDTH,), "network")
    require(
        traits.ndim == 2 and output.ndim == 1 and len(distances) <= _MAX_DISTORTION_LIMIT, "network"
    )
    if len(distances):
        require(len(traits) >= source_words and len(output) == WIDTH, "network")
        require(_within(traits, 0, len(vectors)), "network")


def _within(values: Array, least: int, end: int) -> bool:
    values = np.ascontiguousarray(values)  # a field of records is slow to scan twice
    return not values.size or bool(least <= values.min() and values.max() < end)


def _runs(offsets: Array, first: int, last: int) -> bool:
    """Whether `offsets` go from `first` to `last`, and never back."""
    offsets = np.ascontiguousarray(offsets)
    return bool(offsets[0] == first and offsets[-1] == last and (offsets[1:] >= offsets[:-1]).all())
