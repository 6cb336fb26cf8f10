"""A grammar and its pronunciations as the graph that Vosk searches.

It is laid out directly, which is far quicker than composing, determinising and minimising.
"""

from typing import Any

import numpy as np

from giati.base.kernel import records
from giati.recognition.acoustics.fst_file import ARC, Machine, from_fst, to_fst
from giati.recognition.acoustics.phones import Phones
from giati.recognition.acoustics.transitions import entering, looping
from giati.recognition.acoustics.walks import Groups, carry_over, distinct
from giati.recognition.graph.spelling import Lexicon, gather, spell_out

_MAX_COPIED_ARCS = 3  # more than this are shared between HMMs, at the price of an empty arc


def compile_hclg(phones: Phones, grammar: Any, lexicon: Lexicon) -> Any:
    """A machine from transition ids to the grammar's labels, with optional silence between words.

    `lexicon[label]` are a label's pronunciations. One without phones reads and writes nothing.
    """
    machine = from_fst(grammar)
    if len(machine.arcs):
        machine = _with_loops(_in_context(spell_out(machine, lexicon, phones.silence), phones))
    return to_fst(machine)


def _in_context(spelt: Machine, phones: Phones) -> Machine:
    """Split states by the phone before them, so that arcs can read an HMM's number, plus one."""
    start, finals, sources, arcs = spelt
    width, targets, read = len(phones.contexts), arcs["next"].astype(np.int64), arcs["input"]
    epsilon, pauses = read == 0, read == phones.silence
    arrivals = targets * width + phones.contexts[read]
    first = start * width + phones.contexts[0]
    after_speech = distinct(np.append(arrivals[~epsilon & ~pauses], first))
    pairs = np.append(after_speech, arrivals[pauses])
    skipped_to = carry_over(pairs, width, Groups(sources[epsilon], len(finals)), targets[epsilon])
    pairs = distinct(np.append(pairs, skipped_to))

    states, rows = Groups(sources, len(finals)).join(pairs // width)
    # A pause comes straight after its word: another after each back-off would slow the search.
    kept = ~pauses[rows] | np.isin(pairs, after_speech, assume_unique=True)[states]
    states, rows = states[kept], rows[kept]
    split, lefts = arcs[rows], pairs[states] % width
    split["input"] = np.where(epsilon[rows], 0, phones.hmms[lefts, read[rows]] + 1)
    following = np.where(epsilon[rows], targets[rows] * width + lefts, arrivals[rows])
    split["next"] = np.searchsorted(pairs, following)
    return Machine(int(np.searchsorted(pairs, first)), finals[pairs // width], states, split)


def _with_loops(machine: Machine) -> Machine:
    """Split states by the HMM that enters them, whose loop they get; arcs read transition ids."""
    start, finals, sources, arcs = machine
    leaving, width = Groups(sources, len(finals)), int(arcs["input"].max(initial=0)) + 1
    arrivals = np.append(arcs["next"].astype(np.int64) * width + arcs["input"], start * width)
    entries = np.bincount(distinct(arrivals) // width, minlength=len(finals))
    is_shared = (entries > 1) & (leaving.counts > _MAX_COPIED_ARCS)
    hubs = np.flatnonzero(is_shared) * width  # entered by no HMM, so they have no loop
    pairs, numbers = np.unique(np.append(arrivals, hubs), return_inverse=True)
    origins, hmms = pairs // width, pairs % width - 1

    onward = arcs.copy()
    onward["input"] = entering(arcs["input"] - 1)  # which leaves 0 as it is
    onward["next"] = numbers[: len(arcs)]
    loops = np.flatnonzero(hmms >= 0)
    defers = (hmms >= 0) & is_shared[origins]
    deferring, owning = np.flatnonzero(defers), np.flatnonzero(~defers)
    places, rows = leaving.join(origins[owning])
    loop_arcs = records(ARC, looping(hmms[loops]), 0, 0, loops)
    to_hubs = records(ARC, 0 * deferring, 0, 0, np.searchsorted(pairs, origins[deferring] * width))
    return gather(
        int(numbers[len(arcs)]),
        np.where(defers, np.inf, finals[origins]),
        [(loops, loop_arcs), (deferring, to_hubs), (owning[places], onward[rows])],
    )
