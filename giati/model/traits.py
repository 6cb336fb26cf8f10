"""Marking each arc with what the search must know to keep a translation faithful."""

from collections.abc import Callable, Sequence

import numpy as np

from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.model import transducer as arc
from giati.model.fidelity import keeps_numbers, keeps_pairs
from giati.model.transducer import APART_TAIL, JOINS_SHAPE, NAME_TAIL, NO_TAIL, Transducer
from giati.text.casing import TITLES
from giati.text.hours import REWRITE
from giati.text.negation import Negation
from giati.text.tokens import ends_sentence, fold, is_ending, is_joiner
from giati.text.vocabulary import (
    BOUNDARY,
    NAME,
    NUMBER,
    SourceVocabulary,
    TargetVocabulary,
    symbols_of,
)

_SHORTEST_STEM = 4


def mark_arcs(
    transducer: Transducer, source: SourceVocabulary, target: TargetVocabulary, lang: str | None
) -> Transducer:
    """The transducer with its arcs' traits, endings and tails. Arcs must be sorted, best first."""
    phrases, written, words = transducer.phrases(), transducer.written(), target.words
    nodes, arcs, lengths = transducer.nodes_of_arcs(), transducer.arcs.copy(), written.lengths
    is_faithful = keeps_pairs(phrases, source.words, nodes, written, words)
    is_faithful &= keeps_numbers(phrases, source, nodes, written, words, lang)

    rewrites = _marked(words, REWRITE.__eq__)[written.values]
    rewrites_hour = _any(written, rewrites)
    rewrites[_bigrams(written, written.values == NUMBER, rewrites) + 1] = False
    # Only its neighbours show that a number is an hour.
    is_faithful &= ~_any(written, rewrites) & ~(rewrites_hour & (phrases.lengths[nodes] == 1))

    padded = np.append(written.values, BOUNDARY)
    firsts, lasts = (
        np.where(lengths > 0, padded[at], BOUNDARY)
        for at in (written.offsets[:-1], written.offsets[1:] - 1)
    )
    endings, tails = _endings(words, transducer.rows["word"]), _tails(words)
    stops_read = phrases.holding(_marked(source.words, ends_sentence)[phrases.values]).sums()
    negates, carries = _negations(written, target)
    arcs["ending"], arcs["tail"] = endings[firsts], tails[lasts]
    arcs["traits"] = (
        arc.UNFAITHFUL * ~is_faithful
        | arc.NEGATES * negates
        | arc.CARRIES_NEGATION * carries
        | arc.ENDS_SENTENCE * _marked(words, ends_sentence)[lasts]
        | arc.GLUES_COPY * _glues_copy(written, words)
        | arc.ONLY_COPIES * ((lengths == 1) & (firsts <= NUMBER))
        | arc.ADDS_SENTENCE_END * (_sentence_ends(written, target) > stops_read[nodes])
        | arc.REWRITES_HOUR * rewrites_hour
        | arc.WRITES * (lengths > 0)
    )
    joins = transducer.joins
    if transducer.distortion_limit:  # then its rows are the corpus's whole target side
        text, joins = transducer.rows["word"], np.zeros(JOINS_SHAPE, bool)
        joins[tails[text[:-1]], endings[text[1:]]] = joins[:, 0] = True
    joins = joins.copy()
    joins[[NO_TAIL, APART_TAIL], 1:] = False
    return transducer._replace(arcs=arcs, joins=joins)


def _negations(written: Ragged, target: TargetVocabulary) -> tuple[Array, Array]:
    """Whether each arc negates, and whether it has any negative word. Idioms do not count."""
    levels = np.array(list(map(target.negators.of, target.words)), np.int8)[written.values]
    symbols = symbols_of(target.words)
    for first, second in target.negators.idioms:
        places = _bigrams(
            written,
            written.values == symbols.get(first, -1),
            written.values == symbols.get(second, -1),
        )
        levels[places] = levels[places + 1] = Negation.NONE
    return _any(written, levels >= Negation.CONCORD), _any(written, levels >= Negation.IMPLIED)


def _glues_copy(written: Ragged, words: Sequence[str]) -> Array:
    joiner, ending = _marked(words, is_joiner), _marked(words, is_ending)
    name, glued = written.values == NAME, np.zeros(len(written.values), bool)
    glued[_bigrams(written, name, (joiner | ending)[written.values])] = True
    glued[_bigrams(written, joiner[written.values], name)] = True
    return _any(written, glued)


def _sentence_ends(written: Ragged, target: TargetVocabulary) -> Array:
    """How many each arc writes. The full stop of `Mr.` or of an ordinal is none."""
    stops = _marked(target.words, ends_sentence)[written.values]
    takes_stop = _marked(target.words, lambda word: fold(word) in TITLES)
    takes_stop[NUMBER] = True
    stops[_bigrams(written, takes_stop[written.values], stops) + 1] = False
    return written.holding(stops).sums()


def _marked(words: Sequence[str], test: Callable[[str], bool]) -> Array:
    return np.array(list(map(test, words)))


def _bigrams(rows: Ragged, first: Array, second: Array) -> Array:
    """The places marked `first` whose next, in the same row, is marked `second`."""
    places = np.flatnonzero(first[:-1] & second[1:])
    within: Array = places[
        rows.offsets[np.searchsorted(rows.offsets, places, "right")] > places + 1
    ]
    return within


def _any(rows: Ragged, marked: Array) -> Array:
    found = np.zeros(rows.size, bool)
    found[np.searchsorted(rows.offsets, np.flatnonzero(marked), "right") - 1] = True
    return found


def _endings(words: Sequence[str], text: Array) -> Array:
    """Each ending's number, from 1 for the commonest. The rarest share one."""
    endings = np.flatnonzero(list(map(is_ending, words)))
    counts = np.bincount(text[text >= 0], minlength=len(words))[endings]
    numbers = np.zeros(len(words), np.uint8)
    ranks = np.minimum(np.arange(len(endings)) + 1, JOINS_SHAPE[1] - 1)
    numbers[endings[np.argsort(-counts, kind="stable")]] = ranks
    return numbers


def _tails(words: Sequence[str]) -> Array:
    """Which endings a word takes depends on its last letter, and on whether it can be a stem."""
    numbers: dict[tuple[str, bool], int] = {}
    tails = []
    for word in words:
        key = fold(word)[-1], word.isalpha() and len(word) >= _SHORTEST_STEM
        tails.append(numbers.setdefault(key, min(NAME_TAIL + 2 + len(numbers), JOINS_SHAPE[0] - 1)))
    tails[BOUNDARY], tails[NAME], tails[NUMBER] = NO_TAIL, NAME_TAIL, NAME_TAIL + 1
    return np.array(tails, np.uint8)
