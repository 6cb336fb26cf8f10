"""A grammar as it is being built: states, and arcs that read words."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from giati.recognition.labels import goes_on


@dataclass
class Grammar:
    """A deterministic acceptor that starts in state 0. A label with no word is an epsilon."""

    words: list[str] = field(default_factory=lambda: [""])
    arcs: list[tuple[int, int, float, int]] = field(default_factory=list)
    finals: dict[int, float] = field(default_factory=dict)
    states: int = 1
    _labels: dict[Hashable, int] = field(default_factory=dict)

    def add_states(self, count: int = 1) -> int:
        """The first of so many new states."""
        self.states += count
        return self.states - count

    def label(self, word: str, variant: Hashable = None) -> int:
        if (found := self._labels.setdefault((word, variant), len(self.words))) == len(self.words):
            self.words.append(word)
        return found

    def read(self, state: int, word: str, cost: float, end: int) -> None:
        self.arcs.append((state, self.label(word), cost, end))

    def add_epsilon(self, state: int, disambiguation: str, cost: float, end: int) -> None:
        """An arc that reads no sound. Its disambiguation symbol keeps the machine deterministic."""
        self.arcs.append((state, self.label("", disambiguation), cost, end))

    def reweigh(self, scale: float, word_cost: float) -> None:
        extra = [word_cost * (bool(word) and not goes_on(word)) for word in self.words]
        self.arcs = [
            (state, label, scale * cost + extra[label], end)
            for state, label, cost, end in self.arcs
        ]
        self.finals = {state: scale * cost for state, cost in self.finals.items()}
