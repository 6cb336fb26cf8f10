"""Word alignment of a corpus: link probabilities from whole words and from their beginnings."""

import unicodedata
from functools import reduce
from operator import iadd

import numpy as np

from giati.base.kernel import Array, kernel, records
from giati.base.ragged import Ragged, offsets_of, row
from giati.text.bitext import Bitext
from giati.text.skeletons import inflects_at_start, skeleton, unaccented
from giati.text.tokens import GLUE, fold, is_number
from giati.training.alignment.cells import Cells
from giati.training.alignment.hmm import link_posteriors

# A link joins two places of one sentence pair. Links are sorted by target, then by source.
LINK = np.dtype([("source", np.int32), ("target", np.int32)])

# Cutting words short pools the inflections of a stem, in any language that inflects at the end.
_WHOLE = 30
_STEM_LETTERS = (4, _WHOLE)
# Where prefixes vary too, no one length finds the stem.
_LAST_LETTERS = (3, 4, 5, 6, _WHOLE)
_COGNATE_LETTERS = 4
_COGNATE_COUNT = 1.0
# The belief that a link needs, and what is enough between two words that have no other.
_LIKELY, _POSSIBLE = 0.5, 0.1


def align_tokens(bitext: Bitext) -> Ragged:
    """The links of each pair."""
    sides = bitext.source_words, bitext.target_words
    by_end = [inflects_at_start(unaccented(" ".join(words)).split()) for words in sides]
    lengths = _LAST_LETTERS if any(by_end) else _STEM_LETTERS
    beliefs = (
        _belief(bitext, [*_stems(sides[0], size, by_end[0]), *_stems(sides[1], size, by_end[1])])
        for size in lengths
    )
    belief = reduce(iadd, beliefs)
    belief /= len(lengths)
    grids = offsets_of(bitext.source.lengths * bitext.target.lengths)
    cells = np.flatnonzero(_choose(Ragged(belief, grids), bitext.source.lengths))
    sentences = np.searchsorted(grids, cells, side="right") - 1
    links = np.empty(len(cells), LINK)
    links["target"], links["source"] = np.divmod(
        cells - grids[sentences], bitext.source.lengths[sentences]
    )
    return Ragged(links, np.searchsorted(cells, grids))


def spread_links(links: Ragged, bitext: Bitext, source: Ragged, target: Ragged) -> Ragged:
    """Links between the tokens of `bitext`, as links between all the pieces that they became."""
    pairs = links.row_ids
    sources = bitext.source.offsets[pairs] + links.values["source"]
    targets = bitext.target.offsets[pairs] + links.values["target"]
    grids = offsets_of(source.lengths[sources] * target.lengths[targets])
    cells = Ragged(np.empty(grids[-1]), grids)
    pairs, sources, targets = pairs[cells.row_ids], sources[cells.row_ids], targets[cells.row_ids]
    j, i = np.divmod(cells.positions, source.lengths[sources])
    i += source.offsets[sources] - source.offsets[bitext.source.offsets[pairs]]
    j += target.offsets[targets] - target.offsets[bitext.target.offsets[pairs]]
    return Ragged(records(LINK, i, j)[np.lexsort((i, j, pairs))], grids[links.offsets])


@kernel
def _choose(beliefs: Ragged, widths: Array) -> Array:
    """Take each pair's likeliest links first, and doubtful ones only for words that lack any."""
    chosen = np.zeros(len(beliefs.values), np.bool_)
    for pair, width in enumerate(widths):
        belief = row(beliefs, pair)
        loose_source, loose_target = (
            np.ones(width, np.bool_),
            np.ones(len(belief) // width, np.bool_),
        )
        cells = np.flatnonzero(belief > _POSSIBLE)
        for cell in cells[np.argsort(-belief[cells])]:
            target, source = divmod(cell, width)
            if belief[cell] > _LIKELY or (loose_source[source] and loose_target[target]):
                chosen[beliefs.offsets[pair] + cell] = True
                loose_source[source] = loose_target[target] = False
    return chosen


def _belief(bitext: Bitext, pooled: list[str]) -> Array:
    """Each cell's probability of being a link, with these stems for the words of both sides."""
    stems, symbols = np.unique(pooled, return_inverse=True)
    source_stems, target_stems = np.split(symbols.astype(np.int32), [len(bitext.source_words)])
    source = bitext.source.holding(source_stems[bitext.source.values])
    target = bitext.target.holding(target_stems[bitext.target.values])
    cells = Cells.of(source, target)
    _, look = np.unique([_look(stem) for stem in stems.tolist()], return_inverse=True)
    prior = _COGNATE_COUNT * (look[cells.source] == look[cells.target])
    belief: Array = link_posteriors(source, target, cells, prior).mean(axis=0)
    return belief


def _stems(words: list[str], letters: int, by_end: bool) -> list[str]:
    """A language of prefixes keeps the ends of its words, without tones or length."""
    if by_end and letters < _WHOLE:
        return [w if is_number(w) else skeleton(fold(w))[-letters:] for w in words]
    return [_stem(word, letters) for word in words]


def _stem(word: str, letters: int) -> str:
    return fold(word)[: _WHOLE if is_number(word) else letters + word.startswith(GLUE)]


def _look(stem: str) -> str:
    """What words that look alike across languages share."""
    bare = "".join(c for c in unicodedata.normalize("NFD", stem) if not unicodedata.combining(c))
    return bare if is_number(bare) else bare[:_COGNATE_LETTERS]
