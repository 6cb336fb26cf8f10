"""A plain model as one automaton over its arcs, with back-off as epsilon, state by state."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

import numpy as np

from giati.model.ngram.automaton import NO_STATE
from giati.model.transducer import UNFAITHFUL, Transducer
from giati.text.vocabulary import BOUNDARY

# A state of each of the model's n-grams: a category model has two.
State: TypeAlias = tuple[int, ...]


class TokenMachine:
    """The last n-gram backs off first. Until it has, the other scores its arcs exactly."""

    def __init__(self, transducer: Transducer) -> None:
        self._ngrams, self._own = transducer.ngrams, transducer.arcs["score"].tolist()
        self._roots, self._weights = self._ngrams.roots.tolist(), transducer.weights.tolist()
        self._symbols = transducer.rows["symbols"][transducer.arcs["row"]].tolist()
        self._explicit = cache(self._explicit_arcs)
        self._arcs_of: list[dict[int, list[int]]] = [defaultdict(list) for _ in self._roots]
        for arc in np.flatnonzero(transducer.arcs["traits"] & UNFAITHFUL == 0).tolist():
            for arcs, symbol in zip(self._arcs_of, self._symbols[arc], strict=False):
                arcs[symbol] += [arc] * (symbol != BOUNDARY)
        self.root: State = tuple(self._roots)
        self.start = self._follow(self.root, [BOUNDARY] * len(self._roots))[1]

    def arcs(self, state: State) -> Iterator[tuple[int, float, State]]:
        """Each arc that needs no back-off, with its cost and the state that follows."""
        model = self._leading(state)
        for symbol in self._explicit(state[model]):
            for arc in self._arcs_of[model].get(symbol, ()):
                cost, following = self._follow(state, self._symbols[arc])
                yield arc, cost - self._own[arc], following

    def final(self, state: State) -> float | None:
        if BOUNDARY not in self._explicit(state[self._leading(state)]):
            return None
        return self._follow(state, [BOUNDARY] * len(state))[0]

    def back_off(self, state: State) -> tuple[float, State] | None:
        model = self._leading(state)
        _, shorter, score = self._ngrams.states[state[model]].tolist()
        if shorter == NO_STATE:
            return None
        return -self._weights[model] * score, (*state[:model], shorter, *state[model + 1 :])

    def _leading(self, state: State) -> int:
        return len(state) - 1 if state[-1] != self._roots[-1] else 0

    def _follow(self, state: State, symbols: list[int]) -> tuple[float, State]:
        cost, following = 0.0, []
        for own, symbol, weight in zip(state, symbols, self._weights, strict=False):
            while symbol not in self._explicit(own):
                _, own, score = self._ngrams.states[own].tolist()
                cost -= weight * score
            after, score = self._explicit(own)[symbol]
            cost -= weight * score
            following.append(after)
        return cost, tuple(following)

    def _explicit_arcs(self, state: int) -> dict[int, tuple[int, float]]:
        return {
            label: (after, score) for label, after, score in self._ngrams.arcs_of(state).tolist()
        }
