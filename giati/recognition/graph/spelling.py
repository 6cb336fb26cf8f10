"""A grammar spelt out in phones.

The words that leave a state share a tree of their beginnings, and those that enter one a tree of
their endings. The arc from one tree to the other writes the word. Costs are pushed towards the
first tree's root, so the search knows at each phone the least that a word can still cost.
"""

import math
from collections.abc import Sequence
from itertools import chain
from typing import TypeAlias

import numpy as np

from giati.base.kernel import Array, Records, records
from giati.recognition.acoustics.fst_file import ARC, Machine
from giati.recognition.acoustics.walks import Groups

Lexicon: TypeAlias = Sequence[Sequence[tuple[int, ...]]]

_WORD_COST = math.log(2)  # as in Vosk's own graphs, where a pause follows at even odds


def gather(start: int, finals: Array, parts: Sequence[tuple[Array, Records]]) -> Machine:
    """A machine from batches of arcs, each with the states that they leave."""
    sources = np.concatenate([states for states, _ in parts])
    order = np.argsort(sources, kind="stable")
    arcs = np.concatenate([arcs.view(f"V{ARC.itemsize}") for _, arcs in parts])  # copied as bytes
    return Machine(start, finals, sources[order], arcs[order].view(ARC))


def spell_out(grammar: Machine, lexicon: Lexicon, silence: int) -> Machine:
    """A machine from phones to labels, in which the grammar's states can loop on silence."""
    variants = [list(dict.fromkeys(entry)) for entry in lexicon]
    lengths = np.array([len(phones) for entry in variants for phones in entry], int)
    phones = np.fromiter(chain.from_iterable(chain.from_iterable(variants)), int)
    labels = np.repeat(np.arange(len(variants)), [len(entry) for entry in variants])
    rows, spellings = Groups(labels, len(variants)).join(grammar.arcs["input"])

    states = np.arange(len(grammar.finals))
    epsilon = lengths[spellings] == 0
    epsilons = grammar.arcs[rows[epsilon]]
    epsilons["input"] = epsilons["output"] = 0
    rows_spoken, spellings = rows[~epsilon], spellings[~epsilon]
    ends = lengths.cumsum()[spellings]
    trees = _Trees(grammar, rows_spoken, phones, ends - lengths[spellings], ends - 1)
    trees.share_beginnings()
    trees.share_endings()
    pauses = records(ARC, np.full(len(states), silence), 0, 0, states)
    parts = [
        (grammar.sources[rows[epsilon]], epsilons),
        (states, pauses),
        *trees.parts,
        trees.links(),
    ]
    finals = np.pad(grammar.finals, (0, trees.size - len(states)), constant_values=np.inf)
    return gather(grammar.start, finals, parts)


class _Trees:
    """Words, each from a state to a state, which lose phones to the trees until one is left."""

    def __init__(
        self, grammar: Machine, rows: Array, phones: Array, firsts: Array, lasts: Array
    ) -> None:
        self.size = len(grammar.finals)
        self.parts: list[tuple[Array, Records]] = []
        self._phones, self._firsts, self._lasts = phones, firsts, lasts
        self._width = int(phones.max(initial=0)) + 1
        self._sources = grammar.sources[rows]
        self._targets = grammar.arcs["next"][rows].astype(np.int64)
        self._labels = grammar.arcs["input"][rows]
        self._costs = grammar.arcs["cost"][rows] + _WORD_COST

    def share_beginnings(self) -> None:
        words = np.flatnonzero(np.isfinite(self._costs))
        while len(words := words[self._firsts[words] < self._lasts[words]]):
            keys = self._sources[words] * self._width + self._phones[self._firsts[words]]
            keys, branches, counts = np.unique(keys, return_inverse=True, return_counts=True)
            is_shared = counts > 1
            staying = is_shared[branches]
            words, branches = words[staying], (is_shared.cumsum() - 1)[branches[staying]]
            parents, phones = np.divmod(keys[is_shared], self._width)
            least = np.full(len(parents), np.inf, self._costs.dtype)
            np.minimum.at(least, branches, self._costs[words])
            states = self._add_states(len(parents))
            self.parts.append((parents, records(ARC, phones, 0, least, states)))
            self._sources[words] = states[branches]
            self._costs[words] -= least[branches]
            self._firsts[words] += 1

    def share_endings(self) -> None:
        words = np.arange(len(self._labels))
        while len(words := words[self._firsts[words] < self._lasts[words]]):
            keys = self._targets[words] * self._width + self._phones[self._lasts[words]]
            keys, branches = np.unique(keys, return_inverse=True)
            following, phones = np.divmod(keys, self._width)
            states = self._add_states(len(keys))
            self.parts.append((states, records(ARC, phones, 0, 0, following)))
            self._targets[words] = states[branches]
            self._lasts[words] -= 1

    def links(self) -> tuple[Array, Records]:
        phones = self._phones[self._firsts]
        return self._sources, records(ARC, phones, self._labels, self._costs, self._targets)

    def _add_states(self, count: int) -> Array:
        self.size += count
        return np.arange(self.size - count, self.size)
