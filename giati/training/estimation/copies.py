"""Names and numbers as categories: where a translation copies one, the model learns to copy any."""

from dataclasses import replace

import numpy as np

from giati.base.kernel import Array, kernel
from giati.base.ragged import Ragged, offsets_of, row
from giati.text.bitext import Bitext
from giati.text.protected import is_protected
from giati.text.tokens import GLUE, fold, is_wordlike
from giati.text.vocabulary import RESERVED, category_of, symbols_of
from giati.training.alignment.aligner import LINK

# A commoner name is worth a word of its own, with its own contexts.
_RARE_NAME = 5


def categorise_copies(bitext: Bitext, links: Ragged) -> tuple[Bitext, Ragged, list[str]]:
    """Put categories for the copied tokens and link them one to one. Also list those tokens."""
    target_symbols = symbols_of(bitext.target_words)
    twin = np.array([target_symbols.get(fold(word), -1) for word in bitext.source_words])
    partner = _partners(bitext.source, bitext.target, links, twin)
    copied = _usually_copied(bitext, partner >= 0, twin)
    sources = np.flatnonzero(copied[bitext.source.values] & (partner >= 0))
    targets = partner[sources]

    categories = np.array([category_of(word) for word in bitext.source_words], np.int32)
    source, target = bitext.source.values.copy(), bitext.target.values.copy()
    source[sources] = target[targets] = categories[source[sources]]
    categorised = replace(
        bitext, source=bitext.source.holding(source), target=bitext.target.holding(target)
    )
    spellings = [_spelling(bitext, word, twin[word]) for word in np.flatnonzero(copied).tolist()]
    return categorised, _relink(bitext, links, sources, targets), spellings


def _usually_copied(bitext: Bitext, has_partner: Array, twin: Array) -> Array:
    size = len(bitext.source_words)
    counts = np.bincount(bitext.source.values, minlength=size)
    mostly = 2 * np.bincount(bitext.source.values, has_partner, size) >= counts
    copied = np.zeros(size, bool)
    for symbol in range(len(RESERVED), size):
        if is_protected(bitext.source_words[symbol]):
            copied[symbol] = True
        elif mostly[symbol] and counts[symbol] <= _RARE_NAME:
            word = _spelling(bitext, symbol, twin[symbol])
            is_ordinary = word.isalpha() and word == word.lower()
            copied[symbol] = is_wordlike(word) and GLUE not in word and not is_ordinary
    return copied


def _spelling(bitext: Bitext, symbol: int, twin: int) -> str:
    """The target's spelling, unless only the source has capitals."""
    if twin < 0 or bitext.target_words[twin].islower():
        return bitext.source_words[symbol]
    return bitext.target_words[twin]


@kernel
def _partners(source: Ragged, target: Ragged, links: Ragged, twin: Array) -> Array:
    """For each source token, the place of its own copy in the target, or -1. Links break ties."""
    partner = np.full(len(source.values), -1)
    taken = np.zeros(len(target.values), np.bool_)
    for pair in range(len(source.offsets) - 1):
        for link in row(links, pair):
            i, j = source.offsets[pair] + link.source, target.offsets[pair] + link.target
            if twin[source.values[i]] == target.values[j] and partner[i] < 0 and not taken[j]:
                partner[i], taken[j] = j, True
        for i in range(source.offsets[pair], source.offsets[pair + 1]):
            for j in range(target.offsets[pair], target.offsets[pair + 1]):
                if twin[source.values[i]] == target.values[j] and partner[i] < 0 and not taken[j]:
                    partner[i], taken[j] = j, True
    return partner


def _relink(bitext: Bitext, links: Ragged, sources: Array, targets: Array) -> Ragged:
    """Link `sources` to `targets`, both places in the whole corpus, and to nothing else."""
    old_sources = bitext.source.offsets[links.row_ids] + links.values["source"]
    old_targets = bitext.target.offsets[links.row_ids] + links.values["target"]
    keep = ~np.isin(old_sources, sources) & ~np.isin(old_targets, targets)
    sources, targets = np.r_[old_sources[keep], sources], np.r_[old_targets[keep], targets]
    order = np.lexsort((sources, targets))
    values = np.empty(len(order), LINK)
    values["source"] = bitext.source.positions[sources[order]]
    values["target"] = bitext.target.positions[targets[order]]
    pairs = bitext.source.row_ids[sources]
    return Ragged(values, offsets_of(np.bincount(pairs, minlength=links.size)))
