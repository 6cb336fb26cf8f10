"""N-gram models as deterministic automata: a missing arc backs off to a shorter history."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, Records, inner, kernel
from giati.base.ragged import Ragged, offsets_of, row
from giati.text.vocabulary import BOUNDARY

# A state's arcs run from its `first` to the next state's, sorted by label. Scores are natural logs.
STATE = np.dtype([("first", np.int32), ("shorter", np.int32), ("backoff", np.float32)])
ARC = np.dtype([("label", np.int32), ("next", np.int32), ("score", np.float32)])
NO_STATE = -1


class Ngrams(NamedTuple):
    """One or more models, each beginning at one of `roots` and ending in a sentinel state.

    A root is the empty history, and has an arc for every symbol. The `BOUNDARY` arc of a state is
    its probability of ending; that of the root also leads to the start state.
    """

    states: Records
    arcs: Records
    roots: Array

    @classmethod
    def join(cls, models: Sequence["Ngrams"]) -> "Ngrams":
        state_offsets = offsets_of([len(model.states) for model in models])
        arc_offsets = offsets_of([len(model.arcs) for model in models])
        states = np.concatenate([model.states for model in models])
        arcs = np.concatenate([model.arcs for model in models])
        shift = np.repeat(state_offsets[:-1], np.diff(state_offsets))
        states["shorter"] += np.where(states["shorter"] == NO_STATE, 0, shift)
        states["first"] += np.repeat(arc_offsets[:-1], np.diff(state_offsets))
        arcs["next"] += np.repeat(state_offsets[:-1], np.diff(arc_offsets))
        roots = [model.roots + offset for model, offset in zip(models, state_offsets, strict=False)]
        return cls(states, arcs, np.concatenate(roots))

    def arcs_of(self, state: int) -> Records:
        return self.arcs[self.states["first"][state] : self.states["first"][state + 1]]

    def states_of(self, model: int) -> range:
        ends = [*self.roots[1:], len(self.states)]
        return range(self.roots[model], ends[model] - 1)


@inner
def find_label(records: Records, first: int, last: int, label: int) -> int:
    """The place of `label` among sorted records, of which there is at least one, or -1."""
    size = last - first
    while size > 1:
        half = size >> 1
        first += half * (records[np.uint64(first + half)].label <= label)
        size -= half
    return first if records[np.uint64(first)].label == label else -1


@inner
def step(ngrams: Ngrams, state: int, label: int) -> tuple[float, int]:
    """The log probability of `label` in `state`, and the state that follows."""
    score = np.float32(0)
    while True:
        here = ngrams.states[np.uint64(state)]
        if here.shorter == NO_STATE:
            place = here.first + label
            break
        last = ngrams.states[np.uint64(state + 1)].first
        place = find_label(ngrams.arcs, here.first, last, label)
        if place >= 0:
            break
        score += here.backoff
        state = here.shorter
    arc = ngrams.arcs[np.uint64(place)]
    return score + arc.score, arc.next


@inner
def start_state(ngrams: Ngrams, model: int) -> int:
    return step(ngrams, ngrams.roots[model], BOUNDARY)[1]


@kernel
def score_words(ngrams: Ngrams, model: int, sentences: Ragged) -> Array:
    """The log probability of each word, and after each sentence's words that of its end."""
    scores = np.empty(len(sentences.values) + len(sentences.offsets) - 1)
    for sentence in range(len(sentences.offsets) - 1):
        state, place = start_state(ngrams, model), sentences.offsets[sentence] + sentence
        for label in row(sentences, sentence):
            scores[place], state = step(ngrams, state, label)
            place += 1
        scores[place] = step(ngrams, state, BOUNDARY)[0]
    return scores


def score_sentences(ngrams: Ngrams, model: int, sentences: Ragged) -> Array:
    """The log probability of each sentence, its end included."""
    starts = sentences.offsets[:-1] + np.arange(sentences.size)
    return np.add.reduceat(score_words(ngrams, model, sentences), starts)
