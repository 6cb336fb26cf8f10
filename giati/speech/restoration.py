"""Writing bare words as the corpus would: with its punctuation, hyphens and digits.

This is a translation too. A small transducer reads each word and each gap between words, and an
n-gram of the written corpus chooses what they become.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from giati.base.kernel import records
from giati.base.ragged import Ragged, offsets_of
from giati.decoding.closings import Closings
from giati.decoding.search.constraints import NO_ZONES
from giati.decoding.search.lattice import edges_of
from giati.decoding.search.paths import Wanted, best_paths
from giati.decoding.search.workspace import Beam
from giati.model.assembly import assemble, weigh
from giati.model.ngram.automaton import Ngrams
from giati.model.ngram.estimation import estimate
from giati.model.transducer import ARC, NOTHING, ROW, Transducer
from giati.recognition.spoken_forms import SpokenForms
from giati.text.spoken.cardinals import cardinals_of
from giati.text.spoken.numbers import Numbers
from giati.text.spoken.writing import NumberWriter
from giati.text.tokens import detokenise
from giati.text.vocabulary import BOUNDARY, NAME, NUMBER, RESERVED, category_of

_GAP = BOUNDARY  # the one symbol that no word has
_ORDER = 4
_COMMONEST_MARKS = 20
_BEAM = Beam(60, 10, 16.0, 10.0)
# The log probability of being one particular member of a category.
_MEMBERSHIP = {NAME: -8.0, NUMBER: -2.5}
_ALONE = 1.0  # `one` by itself is a number, whatever it is within the corpus's sentences

_Edge = tuple[int, int, int, float]


class Restorer:
    def __init__(self, forms: SpokenForms, numbers: Numbers) -> None:
        self._written, numerals = forms.written, set(forms.numerals)
        # No number is likelier for being in the corpus, or `twelve` would turn into its `12:00`.
        values = forms.sentences.values
        sentences = forms.sentences.holding(np.where(np.isin(values, [*numerals]), NUMBER, values))
        counts = np.bincount(sentences.values, minlength=len(forms.said))
        self._symbols: dict[str, int] = {}
        arcs = [(_GAP, NOTHING), (NAME, NAME), (NUMBER, NUMBER)]
        marks = []
        for form, word in enumerate(forms.said[len(RESERVED) :], len(RESERVED)):
            if not word:
                marks.append(form)
            elif form not in numerals:
                arcs.append((self._symbols.setdefault(word, form), form))
        marks = sorted(marks, key=lambda form: -counts[form])[:_COMMONEST_MARKS]
        # A gap may become any marks. The last one is read as each of them, with its own score.
        bare = len(counts)
        arcs += [(read, form) for form in marks for read in (_GAP, form)] + [(bare, NOTHING)]
        self._closings = Closings(sentences, set(marks), bare)
        self._transducer = _transducer(arcs, estimate(sentences, bare, _ORDER), bare + 1)
        self._has_digits, self._numbers = bool(counts[NUMBER]), None
        if language := cardinals_of(numbers.lang):
            known = [*(forms.numbers or numbers.known), *(forms.said[form] for form in numerals)]
            self._numbers = NumberWriter(language, known, forms.numbers_in_context())

    def restore(self, texts: Sequence[str]) -> list[str]:
        """Each text as it would be written. None may be empty."""
        lattices = [list(self._edges(text.split())) for text in texts]
        edges = edges_of([edge for lattice in lattices for edge, _ in lattice])
        spellings = [spelling for lattice in lattices for _, spelling in lattice]
        offsets = offsets_of([len(lattice) for lattice in lattices])
        reads = best_paths(
            self._transducer, Ragged(edges, offsets), NO_ZONES, _BEAM, Wanted(1, 1)
        ).reads
        forms = self._transducer.rows["word"][self._transducer.arcs["row"][reads.values["arc"]]]
        tokens = [
            [] if form == NOTHING else [spellings[edge]] if form <= NUMBER else self._written[form]
            for edge, form in zip(reads.values["edge"].tolist(), forms.tolist(), strict=True)
        ]
        return [
            detokenise(token for place in places for token in tokens[place])
            for places in reads.holding(np.arange(len(tokens))).tolist()
        ]

    def _edges(self, words: list[str]) -> Iterator[tuple[_Edge, str]]:
        """Gap `k` leaves node `2k`, and word `k` the node after it."""
        readings = [[(place + 1, word, self._symbol(word))] for place, word in enumerate(words)]
        for start, end, digits in self._numbers.write(words) if self._numbers else ():
            # A corpus that spells its numbers out gets digits only for those that it cannot spell.
            if self._has_digits or not all(word in self._symbols for word in words[start:end]):
                readings[start].append((end, digits, NUMBER))
        for place, choices in enumerate(readings):
            yield (2 * place, 2 * place + 1, _GAP, 0.0), ""
            for end, word, symbol in choices:
                is_alone = symbol == NUMBER and end - place == len(words)
                score = _ALONE if is_alone else _MEMBERSHIP.get(symbol, 0.0)
                yield (2 * place + 1, 2 * end, symbol, score), word
        for closing, score in self._closings.scores(list(map(self._symbol, words))).items():
            yield (2 * len(words), 2 * len(words) + 1, closing, score), ""

    def _symbol(self, word: str) -> int:
        return self._symbols.get(word) or category_of(word)


def is_bare_number(text: str) -> bool:
    """Whether it has digits and no word."""
    return any(map(str.isdigit, text)) and not any(map(str.isalpha, text))


def _transducer(arcs: list[tuple[int, int]], ngrams: Ngrams, symbols: int) -> Transducer:
    """Each arc reads one symbol and writes one form, or nothing."""
    reads, writes = np.array(arcs, np.int32).T
    each, features = np.arange(len(arcs) + 1), np.zeros((len(arcs), 0), np.int16)
    loops, rows = records(ARC, each[:-1], 1), records(ROW, writes, writes[:, None])
    return weigh(assemble(Ragged(reads, each), symbols, loops, features, rows, ngrams), np.ones(1))
