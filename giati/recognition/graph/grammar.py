"""The grammar of a recognition graph: the domain's n-gram, with ways out of it.

Names and numbers are classes, each a machine of its own. A back-off can also lead to the
language's general words, or to a word that is spelt out, and from any of those back.
"""

import math
from collections.abc import Callable

import numpy as np

from giati.base.ragged import Ragged
from giati.model.ngram.automaton import NO_STATE, Ngrams
from giati.model.ngram.estimation import estimate
from giati.recognition.acoustics.adapted import GraphWeights
from giati.recognition.graph.acceptor import Grammar
from giati.recognition.graph.domain import Domain
from giati.recognition.graph.general import START, General
from giati.recognition.graph.open_vocabulary import Speller
from giati.text.vocabulary import BOUNDARY, NAME, NUMBER

_ORDER, _NUMBER_ORDER = 3, 2
_LEAST_NOVELTY = 0.03  # people stray further than a tidy corpus suggests
_WORD_REWARD = 1.0  # in a narrow domain, most errors are words that noise hides
_STAY, _RETURN = 0.2, 1.5  # after a general word: the costs of another, and of the way back
_HALF = math.log(2)
_NEUTRAL = GraphWeights()


def build_grammar(
    domain: Domain,
    general: General | None,
    speller: Speller | None = None,
    weights: GraphWeights = _NEUTRAL,
) -> Grammar:
    grammar = Grammar()
    ngrams = estimate(domain.sentences, len(domain.words), _ORDER)
    root = grammar.add_states(len(ngrams.states) - 1)
    start, after_name, after_number = (root + ngrams.arcs["next"][: NUMBER + 1]).tolist()
    grammar.add_epsilon(0, "start", 0, start)
    outside, novelty = None, _novelty(domain.sentences)
    if general:
        outside, opening = _add_general(grammar, general, root)
        grammar.add_epsilon(root, "general", -math.log(novelty), outside)
        grammar.add_epsilon(0, "general", -math.log(novelty), opening)
    if speller:
        spelling = _add_spelling(grammar, speller, root)
        cost = weights.spelling_cost / weights.scale - math.log(novelty)
        grammar.add_epsilon(root, "spelling", cost, spelling)
    classes = {
        NAME: _add_names(grammar, domain.names, outside, after_name),
        NUMBER: _add_numbers(grammar, domain.numbers, after_number),
    }

    def add_arc(state: int, symbol: int, cost: float, end: int) -> None:
        if symbol == BOUNDARY:
            grammar.finals[state] = cost
        elif symbol > NUMBER:
            grammar.arcs.append((state, grammar.label(domain.words[symbol], symbol), cost, end))
        elif (entry := classes[symbol]) is not None:
            grammar.add_epsilon(state, f"class {symbol}", cost, entry)

    _add_ngrams(grammar, ngrams, root, add_arc)
    grammar.reweigh(weights.scale, weights.word_cost - _WORD_REWARD * _LEAST_NOVELTY / novelty)
    return grammar


def _add_ngrams(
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


def _add_general(grammar: Grammar, general: General, root: int) -> tuple[int, int]:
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


def _add_spelling(grammar: Grammar, speller: Speller, after: int) -> int:
    """The state to enter it by. Only that reads a word's first piece, and a last piece leaves."""
    pieces = [None, *sorted(set().union(*speller.words))]
    symbols = {piece: symbol for symbol, piece in enumerate(pieces)}
    words = Ragged.of([[symbols[piece] for piece in word] for word in speller.words])
    ngrams = estimate(words, len(pieces), speller.order)
    root, start = grammar.add_states(len(ngrams.states) - 1), int(ngrams.arcs["next"][BOUNDARY])

    def add_arc(state: int, symbol: int, cost: float, end: int) -> None:
        if (piece := pieces[symbol]) and piece.opens == (state == root + start):
            grammar.read(state, piece.label, cost, after if piece.closes else end)

    _add_ngrams(grammar, ngrams, root, add_arc, without_backoff=start)
    return root + start


def _add_names(grammar: Grammar, names: list[str], outside: int | None, after: int) -> int | None:
    if not names:
        return outside
    entry = grammar.add_states()
    for name in names:
        grammar.read(entry, name, _HALF + math.log(len(names)), after)
    if outside is not None:
        grammar.add_epsilon(entry, "general", _HALF, outside)
    return entry


def _add_numbers(grammar: Grammar, numbers: list[tuple[str, ...]], after: int) -> int | None:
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

    _add_ngrams(grammar, ngrams, root, add_arc)
    return root + int(ngrams.arcs["next"][BOUNDARY])


def _novelty(sentences: Ragged) -> float:
    """How often a word that is new in its context is new to the corpus: Good-Turing's guess."""
    words = sentences.values.astype(np.int64)
    contexts = np.unique(words[:-1] << 32 | words[1:])
    return max(int((np.bincount(words) == 1).sum()) / (len(contexts) + 1), _LEAST_NOVELTY)
