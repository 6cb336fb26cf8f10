"""A grammar as the files that Vosk searches."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from giati.model.openfst import openfst, symbol_table
from giati.recognition.acoustics.phones import Phones
from giati.recognition.graph.acceptor import Grammar
from giati.recognition.graph.hclg import compile_hclg
from giati.recognition.labels import without_arc

TOKENS = "tokens.transducer"


def write_hclg(
    grammar: Grammar, phones: Phones, lexicon: Mapping[str, list[tuple[int, ...]]], folder: Path
) -> None:
    """The whole graph, from the acoustic model's transitions to words."""
    labels = range(len(grammar.words))
    pronunciations = [lexicon[without_arc(word)] if word else [()] for word in grammar.words]
    graph = compile_hclg(phones, _machine(grammar, labels), pronunciations)
    _write(graph, grammar, folder / "HCLG.fst")


def write_grammar(grammar: Grammar, stock: Mapping[str, int], folder: Path) -> None:
    """The grammar alone, which Vosk composes with its own pronunciations as it goes."""
    inputs = [stock[without_arc(word)] if word else 0 for word in grammar.words]
    _write(_machine(grammar, inputs), grammar, folder / "Gr.fst")


def write_tokens(grammar: Grammar, tokens: Mapping[int, int], folder: Path) -> None:
    """The grammar from the labels that Vosk gives to the model's arcs, which count from 1."""
    words = {word: label for label, word in enumerate(dict.fromkeys(grammar.words))}
    outputs = [tokens.get(place, -1) + 1 for place in range(len(grammar.arcs))]
    machine = _machine(grammar, [words[word] for word in grammar.words], outputs)
    machine.set_input_symbols(symbol_table(list(words)))
    (folder / TOKENS).write_bytes(machine.write_to_string())


def _machine(grammar: Grammar, inputs: Sequence[int], outputs: Sequence[int] = ()) -> Any:
    """`inputs` are by label. Each arc writes its label, or else its own of the `outputs`."""
    machine, arc = openfst().VectorFst(), openfst().Arc
    machine.add_states(grammar.states)
    machine.set_start(0)
    for place, (state, label, cost, end) in enumerate(grammar.arcs):
        machine.add_arc(state, arc(inputs[label], outputs[place] if outputs else label, cost, end))
    for state, cost in grammar.finals.items():
        machine.set_final(state, cost)
    return machine.connect().arcsort("ilabel")


def _write(machine: Any, grammar: Grammar, path: Path) -> None:
    """All of a word's tokens write the word, so that an n-best list holds different sentences."""
    words = {word: label for label, word in enumerate(dict.fromkeys(grammar.words))}
    machine.relabel_pairs(opairs=[(label, words[word]) for label, word in enumerate(grammar.words)])
    machine.set_output_symbols(symbol_table(list(words)))
    path.write_bytes(machine.write_to_string())
