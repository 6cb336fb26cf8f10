"""The unigrams and bigrams of a Vosk model's own language model."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array
from giati.recognition.acoustics.fst_file import Cursor, FstFile, Machine

BOUNDARY = 0  # `<s>` as a history, and `</s>` as a word
NO_HISTORY = -1


class Ngrams(NamedTuple):
    """Rows of a history, a word and its cost."""

    histories: Array
    words: Array
    costs: Array


def read_ngrams(file: FstFile) -> Ngrams:
    return _from_trie(file.body()) if file.kind == "ngram" else _from_machine(file.machine())


def _from_trie(cursor: Cursor) -> Ngrams:
    """An NGramFst: a trie of histories in level order, whose shapes are unary-coded bit strings."""
    states, futures, finals = cursor.unpack("<QQQ")

    def bits(count: int) -> Array:
        packed = cursor.array(np.uint8, (count + 63) // 64 * 8)
        return np.unpackbits(packed, count=count, bitorder="little").view(bool)

    children, words_after, is_final = bits(2 * states + 1), bits(futures + states + 1), bits(states)
    histories, words = cursor.array("<i4", states + 1), cursor.array("<i4", futures)
    _backoffs, final_costs = cursor.array("<f4", states + 1), cursor.array("<f4", finals)
    costs = cursor.array("<f4", futures)

    short = int(np.flatnonzero(~children)[1]) - 1  # the root, and its children
    histories = np.append(NO_HISTORY, histories[1:short])
    counts = np.diff(np.flatnonzero(~words_after)[: short + 1]) - 1
    ending = histories[is_final[:short]]
    return Ngrams(
        np.append(np.repeat(histories, counts), ending),
        np.append(words[: counts.sum()], np.full(len(ending), BOUNDARY)),
        np.append(costs[: counts.sum()], final_costs[: len(ending)]),
    )


def _from_machine(machine: Machine) -> Ngrams:
    """An ordinary back-off automaton, whose back-off arcs write nothing."""
    start, finals, sources, arcs = machine
    backs_off = arcs["output"] == 0
    shorter = dict(zip(sources[backs_off].tolist(), arcs[backs_off].tolist(), strict=True))
    root = start
    for _ in shorter:  # bounded, in case of a cycle
        if root not in shorter:
            break
        root = shorter[root][-1]

    unigrams = arcs[(sources == root) & ~backs_off]
    history_of = {start: BOUNDARY} | dict(unigrams[["next", "input"]].tolist()) | {root: NO_HISTORY}
    states = np.array(list(history_of))
    histories = np.zeros(len(finals), int)
    histories[states] = list(history_of.values())
    rows = np.isin(sources, states) & ~backs_off
    ending = states[np.isfinite(finals[states])]
    return Ngrams(
        histories[np.append(sources[rows], ending)],
        np.append(arcs["input"][rows], np.full(len(ending), BOUNDARY)),
        np.append(arcs["cost"][rows], finals[ending]),
    )
