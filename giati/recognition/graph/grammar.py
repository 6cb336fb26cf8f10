"""The grammar of a recognition graph: the domain's n-gram, with ways out of it.

Names and numbers are classes, each a machine of its own. A back-off can also lead to the
language's general words, or to a word that is spelt out, and from any of those back.
"""

import math

import numpy as np

from giati.base.ragged import Ragged
from giati.model.model import Model
from giati.model.ngram.estimation import estimate
from giati.recognition.acoustics.adapted import GraphWeights
from giati.recognition.graph.acceptor import Grammar
from giati.recognition.graph.domain import Domain
from giati.recognition.graph.general import General
from giati.recognition.graph.open_vocabulary import Speller
from giati.recognition.graph.subgrammars import (
    add_general,
    add_names,
    add_ngrams,
    add_numbers,
    add_spelling,
)
from giati.recognition.graph.transducer import TransducerGrammar
from giati.text.vocabulary import BOUNDARY, NAME, NUMBER

_ORDER = 3
_LEAST_NOVELTY = 0.03  # people stray further than a tidy corpus suggests
_WORD_REWARD = 1.0  # in a narrow domain, most errors are words that noise hides
_OPPOSITE = 2.0  # the cost of `unlocked`, where the corpus has `locked`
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
    outside = _add_ways_out(grammar, root, domain, general, speller, weights)
    classes = {
        NAME: add_names(grammar, domain.names, outside, after_name),
        NUMBER: add_numbers(grammar, domain.numbers, after_number),
    }

    def add_arc(state: int, symbol: int, cost: float, end: int) -> None:
        if symbol == BOUNDARY:
            grammar.finals[state] = cost
        elif symbol > NUMBER:
            grammar.arcs.append((state, grammar.label(domain.words[symbol], symbol), cost, end))
            for other in domain.opposites.get(domain.words[symbol], ()):
                grammar.arcs.append((state, grammar.label(other, symbol), cost + _OPPOSITE, end))
        elif (entry := classes[symbol]) is not None:
            grammar.add_epsilon(state, f"class {symbol}", cost, entry)

    add_ngrams(grammar, ngrams, root, add_arc)
    _reweigh(grammar, domain, weights)
    return grammar


def build_transducer_grammar(
    model: Model,
    domain: Domain,
    general: General | None,
    speller: Speller | None = None,
    weights: GraphWeights = _NEUTRAL,
) -> tuple[Grammar, dict[int, int]]:
    """The same ways out, around a plain model itself. Also gives `TransducerGrammar.tokens`."""
    grammar = Grammar()
    own = TransducerGrammar(grammar, model, domain)
    _add_ways_out(grammar, own.root, domain, general, speller, weights)
    _reweigh(grammar, domain, weights)
    return grammar, own.tokens


def _add_ways_out(
    grammar: Grammar,
    root: int,
    domain: Domain,
    general: General | None,
    speller: Speller | None,
    weights: GraphWeights,
) -> int | None:
    """Gives the state before a general word, if there are any."""
    outside, cost = None, -math.log(_novelty(domain.sentences))
    if general:
        outside, opening = add_general(grammar, general, root)
        grammar.add_epsilon(root, "general", cost, outside)
        grammar.add_epsilon(0, "general", cost, opening)
    if speller:
        spelling = add_spelling(grammar, speller, root)
        grammar.add_epsilon(
            root, "spelling", cost + weights.spelling_cost / weights.scale, spelling
        )
    return outside


def _reweigh(grammar: Grammar, domain: Domain, weights: GraphWeights) -> None:
    reward = _WORD_REWARD * _LEAST_NOVELTY / _novelty(domain.sentences)
    grammar.reweigh(weights.scale, weights.word_cost - reward)


def _novelty(sentences: Ragged) -> float:
    """How often a word that is new in its context is new to the corpus: Good-Turing's guess."""
    words = sentences.values.astype(np.int64)
    contexts = np.unique(words[:-1] << 32 | words[1:])
    return max(int((np.bincount(words) == 1).sum()) / (len(contexts) + 1), _LEAST_NOVELTY)
