"""Keeping a negated sentence negated and a plain one plain, by the traits that arcs must have."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from giati.base.kernel import Array, Records
from giati.model.transducer import (
    ADDS_SENTENCE_END,
    CARRIES_NEGATION,
    NEGATES,
    UNFAITHFUL,
    WRITES,
    Transducer,
)
from giati.text.negation import Negation
from giati.text.tokens import fold
from giati.text.vocabulary import NAME, Role, SourceToken, SourceVocabulary


class Polarity:
    """A model has none to keep if no arc translates a source negator by a target one."""

    def __init__(self, vocabulary: SourceVocabulary, transducer: Transducer) -> None:
        self._negators, words = vocabulary.negators, vocabulary.words
        firsts = transducer.trie["arcs"][: len(words) + 1]
        arcs = transducer.arcs[: firsts[-1]]
        traits = arcs["traits"] & (CARRIES_NEGATION | WRITES | UNFAITHFUL | ADDS_SENTENCE_END)
        negating = np.flatnonzero(traits == CARRIES_NEGATION | WRITES)
        best_first = negating[np.argsort(-arcs["estimate"][negating], kind="stable")]
        able = (np.searchsorted(firsts, best_first, "right") - 1).tolist()
        self._able = set(able)
        # What a negator is read as, if it is unknown or was never translated as one.
        negators = (each for each in able if self._negators.of(words[each]) >= Negation.CONCORD)
        self._stand_in = next(negators, NAME)

    @property
    def forbidden(self) -> int:
        """The traits that no arc of a plain sentence may have."""
        return NEGATES * (self._stand_in != NAME)

    def constrain(self, tokens: list[SourceToken], edges: Records) -> list[int]:
        """Let one sentence's edges negate if it does, and give the places of those that must."""
        if not self.forbidden or not (levels := self._levels(tokens)):
            return []
        edges["forbidden"] &= ~np.uint16(NEGATES)
        due = [place for place, level in levels.items() if level == Negation.NEGATOR]
        due = due or [place for place, level in levels.items() if level == Negation.CONCORD][:1]
        for place in due:
            if edges["word"][place] not in self._able:
                edges["word"][place] = self._stand_in
        return due

    def _levels(self, tokens: Sequence[SourceToken]) -> dict[int, Negation]:
        places = [place for place, token in enumerate(tokens) if token.role & Role.NEGATIVE]
        levels = {place: self._negators.of(tokens[place].spelling) for place in places}
        for place in places:
            around = (fold(token.spelling) for token in tokens[max(place - 1, 0) : place + 2])
            if self._negators.idioms.intersection(pairwise(around)):
                del levels[place]
        return levels


def owing_negation(edges: Records, negated: Sequence[tuple[int, int]]) -> tuple[Records, Array]:
    """A line's edges composed with an automaton that wants a negation in each of these stretches.

    This is for a plain model, which may write a word's translation with a later word. Node `2n`
    owes nothing after `n` tokens, and node `2n - 1` still owes. Also gives each new edge's old one.
    """
    rows = []
    owed = {place: (start, end) for start, end in negated for place in range(start, end)}
    for place in range(len(edges)):
        start, end = owed.get(place, (-1, -1))
        if start >= 0:
            owing = 2 * place - (place > start)
            rows += [(place, owing, 2 * place + 1, 0)] * (place + 1 < end)
            rows.append((place, owing, 2 * place + 2, CARRIES_NEGATION))
        if place != start:
            rows.append((place, 2 * place, 2 * place + 2, 0))
    places, starts, ends, required = np.array(rows).T
    composed = edges[places]
    composed["start"], composed["end"] = starts, ends
    composed["required"] |= required.astype(np.uint16)
    return composed, places
