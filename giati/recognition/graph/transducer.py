"""A plain model's own transducer as a grammar, so that recognition and translation are one search.

Marks are not spoken, so an arc that reads only marks is an epsilon. The decoder allows no epsilon
cycle, so states are copied for each such arc in a row.
"""

import math
from collections import Counter
from functools import cache

from giati.model.model import Model
from giati.model.token_machine import State, TokenMachine
from giati.recognition.graph.acceptor import Grammar
from giati.recognition.graph.domain import Domain
from giati.recognition.labels import on_arc
from giati.recognition.spoken_forms import as_said, is_said
from giati.text.tokens import GLUE
from giati.text.vocabulary import NAME, NUMBER

_MOST_MARKS = 2  # in a row, as in `? ¿`
_LONGER_NUMBER = 1.0  # the cost of one more word
# Each context of a name or number needs its own copy of them all. Past so many arcs, the rarer
# contexts are forgotten.
_MOST_COPIED_ARCS = 150_000


class TransducerGrammar:
    """Builds on `grammar`. `tokens` give the model's arc that each of its arcs begins, if any."""

    def __init__(self, grammar: Grammar, model: Model, domain: Domain) -> None:
        self.tokens: dict[int, int] = {}
        self._grammar, self._machine = grammar, TokenMachine(model.transducer)
        self._inputs = model.transducer.inputs()
        heard = domain.vocabulary()
        numerals = Counter(word for number in domain.numbers for word in number)
        self._words: dict[int, dict[str, float]] = {  # each symbol's, with their costs
            NAME: {name: math.log(len(domain.names)) for name in domain.names},
            NUMBER: {word: math.log(numerals.total() / n) for word, n in numerals.items()},
        }
        for symbol, token in enumerate(model.source.words[NUMBER + 1 :], NUMBER + 1):
            if is_said(token):
                self._words[symbol] = (
                    {said: 0} if (said := as_said(token.strip(GLUE))) in heard else {}
                )
        self._copied, self._rest = 0, cache(self._add_rest)
        self._states: dict[tuple[State, int], int] = {}
        self._waiting: list[tuple[State, int]] = []
        self._copies: set[tuple[int, State]] = set()
        self.root = self._state(self._machine.root)
        grammar.add_epsilon(0, "start", 0, self._state(self._machine.start))
        for state, marks in self._waiting:  # which grows, nearest states first
            self._expand(state, marks)

    def _state(self, state: State, marks: int = 0) -> int:
        if (state, marks) not in self._states:
            self._states[state, marks] = self._grammar.add_states()
            self._waiting.append((state, marks))
        return self._states[state, marks]

    def _expand(self, state: State, marks: int) -> None:
        grammar, own = self._grammar, self._state(state, marks)
        if (final := self._machine.final(state)) is not None:
            grammar.finals[own] = final
        if back_off := self._machine.back_off(state):
            grammar.add_epsilon(own, "back off", back_off[0], self._state(back_off[1], marks))
        for arc, cost, following in self._machine.arcs(state):
            places = self._spoken_places(arc)
            if not places and marks < _MOST_MARKS:
                grammar.add_epsilon(own, f"mark {arc}", cost, self._state(following, marks + 1))
            elif places and all(self._words[self._inputs[arc][place]] for place in places):
                self._add_word(own, arc, places, cost, self._affordable(arc, following))
            else:
                continue
            self.tokens[len(grammar.arcs) - 1] = arc

    def _spoken_places(self, arc: int) -> tuple[int, ...]:
        return tuple(at for at, symbol in enumerate(self._inputs[arc]) if symbol in self._words)

    def _affordable(self, arc: int, following: State) -> State:
        size = sum(
            len(self._words[symbol]) for symbol in self._inputs[arc] if symbol in (NAME, NUMBER)
        )
        if size and (arc, following) not in self._copies:
            if self._copied > _MOST_COPIED_ARCS:
                return self._machine.root
            self._copied += size
            self._copies.add((arc, following))
        return following

    def _add_word(
        self, state: int, arc: int, places: tuple[int, ...], cost: float, following: State
    ) -> None:
        """Read the first of these places. The grammar's newest arc is then the one from `state`."""
        symbol = self._inputs[arc][places[0]]
        if symbol in (NAME, NUMBER):
            self._grammar.add_epsilon(
                state, f"class {arc}", cost, self._rest(arc, places, following)
            )
        else:
            (word,), end = self._words[symbol], self._rest(arc, places[1:], following)
            self._grammar.read(state, on_arc(word, arc, places[0]), cost, end)

    def _add_rest(self, arc: int, places: tuple[int, ...], following: State) -> int:
        """A state that reads these places of an arc."""
        if not places:
            return self._state(following)
        grammar, symbol = self._grammar, self._inputs[arc][places[0]]
        start, end = grammar.add_states(), self._rest(arc, places[1:], following)
        if symbol == NUMBER:
            end, after = grammar.add_states(), end
            grammar.add_epsilon(end, "longer", _LONGER_NUMBER, start)
            grammar.add_epsilon(end, "end", 0, after)
        for word, cost in self._words[symbol].items():
            grammar.read(start, on_arc(word, arc, places[0]), cost, end)
        return start
