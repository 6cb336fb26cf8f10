"""The transducer as an OpenFst machine from source words to target words."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from giati.base.errors import InputError
from giati.model.ngram.automaton import NO_STATE
from giati.model.transducer import Transducer
from giati.text.vocabulary import BOUNDARY

EPSILON = BOUNDARY  # no arc reads or writes a boundary, so words keep their symbols as labels


def openfst() -> Any:
    try:
        import pywrapfst
    except ImportError as error:
        raise InputError("this needs pynini; where pip has no wheel, conda-forge does") from error
    return pywrapfst


def symbol_table(names: Sequence[str]) -> Any:
    table = openfst().SymbolTable()
    for name in ["<eps>", *names[1:]]:
        table.add_symbol(name)
    return table


def compile_transducer(transducer: Transducer) -> Any:
    """A plain model's first n-gram with each token spelt out in words, in the tropical semiring.

    Back-off becomes an epsilon arc, which can also be taken where the longer history has an arc.
    """
    ngrams, weight = transducer.ngrams, transducer.weights[0]
    arcs_of_token = defaultdict(list)
    tokens = transducer.rows["symbols"][transducer.arcs["row"], 0].tolist()
    scores = transducer.arcs["score"].tolist()
    for token, *arc in zip(tokens, transducer.inputs(), transducer.outputs(), scores, strict=True):
        arcs_of_token[token].append(arc)

    machine = openfst().VectorFst()
    states = ngrams.states_of(0)
    machine.add_states(len(states))
    machine.set_start(ngrams.arcs["next"][BOUNDARY])
    for state in states:
        _, shorter, backoff = ngrams.states[state].tolist()
        if shorter != NO_STATE:
            add_path(machine, state, ([EPSILON], []), -weight * backoff, shorter)
        for token, following, score in ngrams.arcs_of(state).tolist():
            if token == BOUNDARY:
                machine.set_final(state, -weight * score)
                continue
            for inputs, outputs, own in arcs_of_token[token]:
                add_path(machine, state, (inputs, outputs), -weight * score - own, following)
    return machine.arcsort("ilabel")


def compile_phrases(transducer: Transducer) -> Any:
    """The first machine of a full model's cascade: its phrase arcs, as loops on one state."""
    machine = openfst().VectorFst()
    machine.set_start(home := machine.add_state())
    machine.set_final(home)
    scores = transducer.arcs["score"].tolist()
    for inputs, outputs, own in zip(transducer.inputs(), transducer.outputs(), scores, strict=True):
        add_path(machine, home, (inputs, outputs), -own, home)
    return machine.arcsort("ilabel")


def add_path(
    machine: Any, state: int, labels: tuple[Sequence[int], Sequence[int]], cost: float, end: int
) -> None:
    """Join two states by as many arcs as the longer of the input and the output needs."""
    arc = openfst().Arc
    *leading, last = zip_longest(*labels, fillvalue=EPSILON)
    for pair in leading:
        inner = machine.add_state()
        machine.add_arc(state, arc(*pair, cost, inner))
        state, cost = inner, 0.0
    machine.add_arc(state, arc(*last, cost, end))
