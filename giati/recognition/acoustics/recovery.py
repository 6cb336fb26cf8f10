"""What Vosk models leave out, read back from `HCLr.fst`: the context tree and the lexicon."""

from collections.abc import Iterator

import numpy as np

from giati.base.kernel import Array
from giati.recognition.acoustics.fst_file import Machine
from giati.recognition.acoustics.phones import UNSEEN
from giati.recognition.acoustics.walks import Groups, carry_over, distinct

_MAX_WORD_ARCS = 100
_MAX_PATHS = 5_000_000


class StockGraph:
    """A machine from transition ids to words, without the loops that make phones last."""

    def __init__(self, machine: Machine, hmms: Array) -> None:
        inputs = machine.arcs["input"]
        is_sound = (inputs > 0) & (inputs <= 2 * len(hmms))  # higher ids tell homophones apart
        kept = ~is_sound | (inputs % 2 == 0)
        self._start, self._is_final = machine.start, np.isfinite(machine.finals)
        self._sources, self._arcs = machine.sources[kept], machine.arcs[kept]
        self._hmms = np.where(is_sound, inputs // 2 - 1, UNSEEN)[kept]
        self._phones = np.where(self._hmms == UNSEEN, 0, hmms[self._hmms, 0])
        self._width = int(hmms[:, 0].max()) + 1

    def contexts(self) -> Array | None:
        """The HMM of each phone after each other, or None if that does not settle it."""
        width, targets = self._width, self._arcs["next"].astype(np.int64)
        spoken = self._phones > 0
        pairs = distinct(np.append((targets * width + self._phones)[spoken], self._start * width))
        pairs = np.append(pairs, carry_over(pairs, width, self._leaving(~spoken), targets[~spoken]))
        places, rows = self._leaving(spoken).join(pairs // width)
        cells, hmms = (
            (pairs[places] % width, self._phones[spoken][rows]),
            self._hmms[spoken][rows],
        )
        table = np.full((width, width), UNSEEN)
        table[cells] = hmms
        return table if (table[cells] == hmms).all() else None

    def pronunciations(self, silence: int) -> Iterator[tuple[int, tuple[int, ...]]]:
        """Each word's label and phones: the paths from the start to a final state."""
        usable = self._phones != silence
        leaving, arcs, phones = self._leaving(usable), self._arcs[usable], self._phones[usable]
        states, labels = np.array([self._start]), np.zeros(1, int)
        paths = np.zeros((1, 0), np.int32)
        for _ in range(_MAX_WORD_ARCS):
            if not 0 < leaving.counts[states].sum() <= _MAX_PATHS:
                return
            places, rows = leaving.join(states)
            states, labels = arcs["next"][rows], np.maximum(labels[places], arcs["output"][rows])
            paths = np.column_stack([paths[places], phones[rows]])
            done = self._is_final[states] & (labels > 0)
            for label, path in zip(labels[done].tolist(), paths[done].tolist(), strict=True):
                yield label, tuple(filter(None, path))
            states, labels, paths = states[~done], labels[~done], paths[~done]

    def _leaving(self, chosen: Array) -> Groups:
        return Groups(self._sources[chosen], len(self._is_final))
