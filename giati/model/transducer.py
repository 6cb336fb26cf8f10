"""The transducer, as the machines that the decoder composes.

The trie, arcs and rows are the phrase table. An arc reads a source phrase and writes rows of
output. Each row holds a target word and one symbol for each n-gram model, such as the bilingual
token for the joint model. Kinds of model differ only in their arcs and in what the symbols mean.
"""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, Record, Records, inner
from giati.base.ragged import Ragged, offsets_of, slices
from giati.model.ngram.automaton import Ngrams, step
from giati.model.reordering import Network

MAX_NGRAMS = 4
NOTHING = -1  # in a row: no word, or no symbol for that model
FEATURE_UNIT = 1 / 512  # an arc's features are stored as 16-bit multiples of this
ORIENTATION_UNIT = (
    -1 / 32
)  # and the log probabilities of its orientations as 8-bit multiples of this

# Lexicalised reordering: the next phrase lies to the right or left, past untranslated words or not.
ORIENTATIONS = ("monotone", "swap", "jump_on", "jump_back")
MONOTONE, SWAP, JUMP_ON, JUMP_BACK = range(len(ORIENTATIONS))
# See `giati.decoding.search.reordering`. The first two are the penalties of swaps and of keeps.
REORDERING_FEATURES = (
    "unadvised_swaps",
    "unadvised_keeps",
    "distance",
    "jumps",
    *(f"{side}_{name}" for side in ("entry", "exit") for name in ORIENTATIONS),
)

# An arc's traits, which the input may require or forbid.
UNFAITHFUL = 1  # adds, drops or changes a number, a placeholder, a bracket or a quote
NEGATES = 2
CARRIES_NEGATION = 4  # negates, or has a word such as `impossible`
ENDS_SENTENCE = 8
GLUES_COPY = 16  # writes an ending or a hyphen against a name
ONLY_COPIES = 32
ADDS_SENTENCE_END = 64
WRITES = 128  # a plain model's arc may leave its word to a later one
REWRITES_HOUR = 256

# Tails: of nothing written, of a copy that takes no ending, and of any other name.
NO_TAIL, APART_TAIL, NAME_TAIL = range(3)
JOINS_SHAPE = (256, 256)

# Source phrases form a trie whose node `w` is the one-word phrase `w`. A node's children and its
# arcs each run up to those of the next node, and the last node is a sentinel.
NODE = np.dtype([("label", np.int32), ("children", np.int32), ("arcs", np.int32)])
# `score` weighs the arc's own features. `estimate` adds the n-gram scores that it has out of
# context, and orders a node's arcs. `origin` is the place of its first source word.
# `orientations` are the costs of entering the arc in each orientation, and of leaving it.
# `ending` numbers the ending that it begins with, if any, and `tail` the way that it ends.
ARC = np.dtype(
    [
        ("row", np.int32),
        ("rows", np.uint8),
        ("origin", np.uint8),
        ("orientations", np.uint8, (2, len(ORIENTATIONS))),
        ("score", np.float32),
        ("estimate", np.float32),
        ("traits", np.uint16),
        ("ending", np.uint8),
        ("tail", np.uint8),
    ]
)
# `link` is the place of the source word that a word is linked to, or that it copies.
NO_LINK = 255
ROW = np.dtype([("word", np.int32), ("symbols", np.int32, MAX_NGRAMS), ("link", np.uint8)])


class Transducer(NamedTuple):
    """`weights` are of the n-gram models, of the arcs' features, then of any `REORDERING_FEATURES`.

    `joins[tail, ending]` is whether that ending makes a plausible word after that tail.
    No phrase is translated more than `distortion_limit` tokens ahead of the first untranslated
    one. At 0 the search is monotone.
    """

    trie: Records
    arcs: Records
    features: Array
    rows: Records
    ngrams: Ngrams
    weights: Array
    network: Network
    joins: Array
    distortion_limit: int = 0

    def nodes_of_arcs(self) -> Array:
        return Ragged(self.arcs, self.trie["arcs"]).row_ids

    def phrases(self) -> Ragged:
        """The source words of each node."""
        labels, children = self.trie["label"], self.trie["children"]
        first, last = 0, children[0]
        levels = [labels[first:last, None]]
        while last < len(self.trie) - 1:
            parents = np.repeat(np.arange(last - first), np.diff(children[first : last + 1]))
            first, last = last, children[last]
            levels.append(np.column_stack([levels[-1][parents], labels[first:last]]))
        lengths = np.repeat(np.arange(len(levels)) + 1, list(map(len, levels)))
        return Ragged(np.concatenate([level.ravel() for level in levels]), offsets_of(lengths))

    def inputs(self) -> list[list[int]]:
        """The source words of each arc."""
        return self.phrases().take(self.nodes_of_arcs()).tolist()

    def written(self) -> Ragged:
        """The target words of each arc."""
        words = slices(self.rows["word"].copy(), self.arcs["row"], self.arcs["rows"])
        return words.where(words.values != NOTHING)

    def outputs(self) -> list[list[int]]:
        return self.written().tolist()


@inner
def follow(transducer: Transducer, model: int, state: int, arc: Record) -> tuple[float, int]:
    """What one n-gram model makes of an arc taken in `state`, and the state that follows."""
    total = 0.0
    for place in range(arc.row, arc.row + arc.rows):
        symbol = transducer.rows[np.uint64(place)].symbols[model]
        if symbol != NOTHING:
            score, state = step(transducer.ngrams, state, symbol)
            total += score
    return total, state
