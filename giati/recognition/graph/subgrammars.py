"""The machines that a grammar is made of: n-grams, general words, spellings, names and numbers."""

import math
from collections.abc import Callable

from giati.base.ragged import Ragged
from giati.model.ngram.automaton import NO_STATE, Ngrams
from giati.model.ngram.estimation import estimate
from giati.recognition.graph.acceptor import Grammar
from giati.recognition.graph.general import START, General
from giati.recognition.graph.open_vocabulary import Speller
from giati.text.vocabulary import BOUNDARY

_NUMBER_ORDER = 2
_STAY, _RETURN = 0.2, 1.5  # after a general word: the costs of another, and of the way back
_HALF = math.log(2)


def add_ngrams(
    grammar: Grammar,
    ngrams: Ngrams,
    root: int,
    add_arc: Callable[[int, int, float, int], None],
    without_backoff: int = NO_STATE,
) -> None:
    arcs = Ragged(ngrams.arcs, ngrams.states["first"]).tolist()
    for state, (_, shorter, backoff) in enumerate(ngrams.states[:-1].tolist()):
        if shorter != NO_STATE and state != without_backoff:
            grammar.add_epsilon(root + state, "back off", -backoff, root + shorter)
        for symbol, following, score in arcs[state]:
            add_arc(root + state, symbol, -score, root + following)


def add_general(grammar: Grammar, general: General, root: int) -> tuple[int, int]:
    """The states to enter it by: within a sentence, and at its start.

    A word must be read before the way back, as the decoder allows no epsilon cycle.
    """
    before, after = grammar.add_states(), grammar.add_states()
    states = {word: grammar.add_states() for word in general.pairs}
    for word, score in general.words.items():
        grammar.read(before, word, -score, states.get(word, after))
    grammar.add_epsilon(after, "general", _STAY, before)
    grammar.add_epsilon(after, "domain", _RETURN, root)
    for history, state in states.items():
        grammar.add_epsilon(state, "general", _STAY - general.backoffs[history], before)
        if history != START:
            grammar.add_epsilon(state, "domain", _RETURN, root)
        for word, score in general.pairs[history].items():
            grammar.read(state, word, _STAY - score, states.get(word, after))
    return before, states.get(START, before)


def add_spelling(grammar: Grammar, speller: Speller, after: int) -> int:
    """The state to enter it by. Only that reads a word's first piece, and a last piece leaves."""
    pieces = [None, *sorted(set().union(*speller.words))]
    symbols = {piece: symbol for symbol, piece in enumerate(pieces)}
    words = Ragged.of([[symbols[piece] for piece in word] for word in speller.words])
    ngrams = estimate(words, len(pieces), speller.order)
    root, start = grammar.add_states(len(ngrams.states) - 1), int(ngrams.arcs["next"][BOUNDARY])

    def add_arc(state: int, symbol: int, cost: float, end: int) -> None:
        if (piece := pieces[symbol]) and piece.opens == (state == root + start):
            grammar.read(state, piece.label, cost, after if piece.closes else end)

    add_ngrams(grammar, ngrams, root, add_arc, without_backoff=start)
    return root + start


def add_names(grammar: Grammar, names: list[str], outside: int | None, after: int) -> int | None:
    if not names:
        return outside
    entry = grammar.add_states()
    for name in names:
        grammar.read(entry, name, _HALF + math.log(len(names)), after)
    if outside is not None:
        grammar.add_epsilon(entry, "general", _HALF, outside)
    return entry


def add_numbers(grammar: Grammar, numbers: list[tuple[str, ...]], after: int) -> int | None:
    if not numbers:
        return None
    words = ["", *sorted(set().union(*numbers))]
    symbols = {word: symbol for symbol, word in enumerate(words)}
    sentences = Ragged.of([[symbols[word] for word in number] for number in numbers])
    ngrams = estimate(sentences, len(words), _NUMBER_ORDER)
    root = grammar.add_states(len(ngrams.states) - 1)

    def add_arc(state: int, symbol: int, cost: float, end: int) -> None:
        if symbol != BOUNDARY:
            grammar.read(state, words[symbol], cost, end)
        elif state != root:  # or a number could have no words
            grammar.add_epsilon(state, "end", cost, after)

    add_ngrams(grammar, ngrams, root, add_arc)
    return root + int(ngrams.arcs["next"][BOUNDARY])
