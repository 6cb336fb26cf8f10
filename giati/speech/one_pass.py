"""Reading a translation off the recogniser's path through a plain model's own transducer."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from giati.decoding.given_paths import GivenPath
from giati.model.model import Model
from giati.model.openfst import openfst
from giati.recognition.labels import arc_of, words_of_labels
from giati.text.protected import is_quantity
from giati.text.tokens import tokenise
from giati.text.vocabulary import NAME, NUMBER, SourceToken


class PathReader:
    """`tokens` is the graph's file from labels to arcs. It restores the arcs that read marks."""

    def __init__(self, model: Model, tokens: Path) -> None:
        self._vocabulary, self._inputs = model.source, model.transducer.inputs()
        self._machine = openfst().Fst.read_from_string(tokens.read_bytes())
        self._symbols = self._machine.input_symbols()

    def read(self, labels: str, written: str, score: float) -> GivenPath | None:
        """None if the path leaves the transducer. Numbers take their digits from `written`."""
        groups = [(key, " ".join(group)) for key, group in groupby(labels.split(), arc_of)]
        if not groups or not all(key for key, _ in groups):
            return None
        arcs, numbers = list(self._arcs(labels)), list(filter(is_quantity, tokenise(written)))
        tokens: list[SourceToken] = []
        for arc in arcs:
            for place, symbol in enumerate(self._inputs[arc]):
                heard = groups.pop(0)[1] if groups and groups[0][0] == (arc, place) else ""
                spelling = self._vocabulary.words[symbol]
                if symbol == NAME and heard and " " not in heard:
                    spelling = self._vocabulary.look_up(words_of_labels(heard)).spelling
                elif symbol == NUMBER and heard and numbers:
                    spelling = numbers.pop(0)
                elif symbol in (NAME, NUMBER):
                    return None
                tokens.append(self._vocabulary.token(symbol, spelling))
        phrases = [len(self._inputs[arc]) for arc in arcs]
        return None if groups or numbers else GivenPath(tokens, arcs, phrases, score)

    def _arcs(self, labels: str) -> Iterator[int]:
        fst, heard = openfst(), openfst().VectorFst()
        heard.set_start(state := heard.add_state())
        for label in map(self._symbols.find, labels.split()):
            heard.add_arc(state, fst.Arc(label, label, 0, state + 1))
            state = heard.add_state()
        best = fst.shortestpath(fst.compose(heard.set_final(state), self._machine)).topsort()
        return (arc.olabel - 1 for state in best.states() for arc in best.arcs(state) if arc.olabel)
