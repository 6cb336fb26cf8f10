"""The transducers of the 2007 paper: an n-gram over bilingual tokens, or over their categories."""

import numpy as np

from giati.base.kernel import Array, Records, records
from giati.base.numbering import digests, number
from giati.base.ragged import Ragged, offsets_of
from giati.model.assembly import assemble, quantise, weigh
from giati.model.ngram.automaton import Ngrams
from giati.model.ngram.estimation import estimate
from giati.model.transducer import ARC, NOTHING, ROW, Transducer
from giati.text.bitext import Bitext
from giati.training.estimation.categories import Classes, categorise
from giati.training.estimation.monotone import RESERVED_TOKENS, Tokens, segment_tokens


def infer_plain(
    bitext: Bitext,
    links: Ragged,
    order: int,
    starts: Array | None = None,
    classes: Classes | None = None,
    interpolation: float = 0.5,
) -> tuple[Transducer, list[str]]:
    """A weighed transducer and its features' names: of words, or of the phrases that `starts` mark.

    With `classes` it is of categories, and `interpolation` is the weight left to the joint n-gram.
    """
    tokens, copied, sentences = _token_corpus(bitext, links, starts)
    size = tokens.source.size
    # Each n-gram model is given by the symbol that it has for each token.
    models, features, weights = [np.arange(size)], np.zeros((size, 0)), {"joint": 1.0}
    if classes is not None:
        counts = np.maximum(np.bincount(sentences.values, minlength=size), 1)
        categories, membership = categorise(tokens, counts, classes)
        models, features = [categories, *models], membership[:, None]
        rest = 1 - interpolation
        weights = {"category": rest, "joint": interpolation, "membership": rest}
        if not interpolation:
            del models[1], weights["joint"]
    ngrams = Ngrams.join(
        [estimate(sentences.holding(of[sentences.values]), of.max() + 1, order) for of in models]
    )
    arcs, rows = _arcs(tokens, copied, np.column_stack(models))
    transducer = assemble(
        tokens.source, len(bitext.source_words), arcs, quantise(features), rows, ngrams
    )
    return weigh(transducer, np.array([*weights.values()], float)), list(weights)


def _token_corpus(
    bitext: Bitext, links: Ragged, starts: Array | None
) -> tuple[Tokens, Array, Ragged]:
    """The distinct tokens, what their names and numbers copy, and the corpus as their symbols.

    A pair with phrases counts once in phrases and once in words, so any input has a path.
    """
    text = bitext.source
    tokens, copied = segment_tokens(bitext, links, np.ones(len(text.values), bool))
    sentences = text.holding(np.arange(len(text.values)))
    if starts is not None:
        phrases, more = segment_tokens(bitext, links, starts)
        tokens, copied = tokens.followed_by(phrases), np.concatenate([copied, more])
        cut = text.where(starts).holding(len(text.values) + np.arange(phrases.source.size))
        sentences = sentences.followed_by(cut.take(np.flatnonzero(cut.lengths < text.lengths)))
    reserved = RESERVED_TOKENS.source.size
    tokens = RESERVED_TOKENS.followed_by(tokens)
    copies = tokens.target.holding(np.pad(copied, (len(RESERVED_TOKENS.target.values), 0)))
    distinct, symbols = tokens.distinct()
    usual = copies.take(_commonest(symbols, digests(copies)))
    return distinct, usual.values, sentences.holding(symbols[reserved + sentences.values])


def _commonest(symbols: Array, values: Array) -> Array:
    """For each symbol, a place where it has its commonest value."""
    variants, firsts = number(symbols, values)
    ranked = firsts[np.argsort(-np.bincount(variants), kind="stable")]
    places: Array = ranked[np.unique(symbols[ranked], return_index=True)[1]]
    return places


def _arcs(tokens: Tokens, copied: Array, symbols: Array) -> tuple[Records, Records]:
    """An arc for each token. Its first row holds its symbols, so even an empty output has a row."""
    sizes = np.maximum(tokens.target.lengths, 1)
    firsts = offsets_of(sizes)[:-1]
    rows = np.zeros(sizes.sum(), ROW)
    rows["word"] = rows["symbols"] = NOTHING
    written = firsts[tokens.target.row_ids] + tokens.target.positions
    rows["word"][written], rows["link"][written] = tokens.target.values, copied
    rows["symbols"][firsts, : symbols.shape[1]] = symbols
    return records(ARC, firsts, sizes), rows
