"""The graphs of lattice-free MMI: what was said, and all that might have been."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from giati.base.kernel import Array, records
from giati.recognition.acoustics.phones import Phones
from giati.recognition.adaptation.mmi import HMM_ARC, Graph

_PAUSE_WEIGHT = 0.3  # a pause between words is rarer than none


class Supervision:
    """The denominator is a phone bigram of `sentences`, and a numerator is the part that says one.

    `pdfs` are the two of each of the phones' HMMs.
    """

    def __init__(
        self,
        phones: Phones,
        pdfs: Array,
        lexicon: Mapping[str, Sequence[tuple[int, ...]]],
        sentences: Iterable[Sequence[str]],
    ) -> None:
        self._phones, self._pdfs, self._lexicon = phones, pdfs, lexicon
        counts = np.zeros(phones.hmms.shape)  # phone 0 is the sentence's edge
        for words in sentences:
            arcs, ends = self._spell(words)
            np.add.at(counts, (arcs[:, 2], arcs[:, 3]), 1)
            np.add.at(counts, ([phone for _, phone in ends], 0), 1)
        counts[phones.silence] *= _PAUSE_WEIGHT
        counts[1:, phones.silence] *= _PAUSE_WEIGHT
        self._bigram = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-9)
        before, after = np.nonzero(counts[:, 1:])
        arcs = np.column_stack([before, after + 1] * 2)
        self.denominator = self._graph(arcs, [(phone, phone) for phone in range(len(counts))])

    def numerator(self, words: Sequence[str]) -> Graph:
        return self._graph(*self._spell(words))

    def _spell(self, words: Sequence[str]) -> tuple[Array, list[tuple[int, int]]]:
        """Arcs (state, next state, phone before, phone), and the last states with their phones."""
        arcs: list[tuple[int, int, int, int]] = []

        def extend(ends: list[tuple[int, int]], phones: Sequence[int]) -> list[tuple[int, int]]:
            for phone in phones:
                new = arcs[-1][1] + 1 if arcs else 1
                arcs.extend((state, new, before, phone) for state, before in ends)
                ends = [(new, phone)]
            return ends

        ends = [(0, 0)]
        for word in words:
            ends += extend(ends, [self._phones.silence])
            ends = [end for phones in self._lexicon[word] for end in extend(ends, phones)]
        ends += extend(ends, [self._phones.silence])
        return np.array(arcs), ends

    def _graph(self, arcs: Array, ends: list[tuple[int, int]]) -> Graph:
        sources, targets, before, phones = arcs.T
        entering, looping = self._pdfs[self._phones.hmms[before, phones]].T
        states, last_phones = np.array(ends).T
        finals = np.zeros(max(targets.max(), states.max()) + 1)
        finals[states] = self._bigram[last_phones, 0]
        weights = self._bigram[before, phones]
        return Graph(records(HMM_ARC, sources, targets, entering, looping, weights), finals)
