"""What a corpus shows of its negative words and its number words."""

from collections.abc import Sequence

import numpy as np

from giati.base.kernel import Array
from giati.base.numbering import number
from giati.base.ragged import Ragged
from giati.model.settings import Settings
from giati.text.bitext import Bitext
from giati.text.negation import Negation, Negators, negators_for
from giati.text.tokens import fold, is_number
from giati.text.vocabulary import symbols_of
from giati.training.estimation.lexicon import Linked

_LEAST_CASES, _MOSTLY = 3, 0.8
_AGREEING = 0.5  # of either side's negated sentences, the share that the other must match


def learn_negators(bitext: Bitext, settings: Settings) -> tuple[Negators, Negators]:
    """Each side's listed negators, and the words that the other side shows to be negative too.

    A side whose language has no list learns its negators in that way. If the sides still disagree
    on which sentences are negated, neither gets any.
    """
    texts, words = (bitext.source, bitext.target), (bitext.source_words, bitext.target_words)
    langs = settings.source_lang, settings.target_lang
    counts = (
        np.bincount(t.values, minlength=len(w)).tolist() for t, w in zip(texts, words, strict=True)
    )
    listed = list(map(negators_for, words, counts, langs))
    negated = list(map(_negated, texts, words, listed))
    if _agree(negated[0], negated[1]):
        source, target = (
            Negators(
                listed[own].lang,
                _negative(
                    texts[own], words[own], ~negated[own], negated[1 - own], Negation.IMPLIED
                ),
            )
            for own in (0, 1)
        )
        return source, target
    for own in (0, 1):
        everywhere, other = np.ones(texts[own].size, bool), negated[1 - own]
        learnt = Negators(
            None, _negative(texts[own], words[own], everywhere, other, Negation.CONCORD)
        )
        if learnt.learnt and _agree(_negated(texts[own], words[own], learnt), other, _MOSTLY):
            return (listed[0], learnt) if own else (learnt, listed[1])
    return Negators(), Negators()


def learn_number_words(bitext: Bitext, links: Ragged) -> dict[str, str]:
    """The source words that are mostly translated as one numeral, with that numeral."""
    linked = Linked.of(bitext.source, bitext.target, links)
    sources, targets = bitext.source.values[linked.source], bitext.target.values[linked.target]
    to_numeral = np.array(list(map(is_number, bitext.target_words)))[targets]
    sources, targets = sources[to_numeral], targets[to_numeral]
    pairs, firsts = number(sources, targets)
    times, counts = np.bincount(pairs), np.bincount(bitext.source.values)
    usual = firsts[(times >= 2) & (times > _MOSTLY * counts[sources[firsts]])]
    found = {bitext.source_words[sources[at]]: bitext.target_words[targets[at]] for at in usual}
    return {fold(word): numeral for word, numeral in found.items() if word.isalpha()}


def _negated(text: Ragged, words: Sequence[str], negators: Negators) -> Array:
    negates = np.array([negators.of(word) >= Negation.CONCORD for word in words])[text.values]
    symbols = symbols_of(words)
    for first, second in negators.idioms:
        starts = text.values == symbols.get(first, -1)
        starts &= np.roll(text.values, -1) == symbols.get(second, -1)
        negates &= ~starts & ~np.roll(starts, 1)
    return text.holding(negates).sums() > 0


def _agree(first: Array, second: Array, share: float = _AGREEING) -> bool:
    return bool((first & second).sum() >= share * max(first.sum(), second.sum()))


def _negative(
    text: Ragged, words: Sequence[str], among: Array, negated: Array, level: Negation
) -> dict[str, int]:
    """The words which, in the sentences `among`, mostly come with a `negated` translation."""
    sentences = text.row_ids
    cases = np.bincount(text.values, among[sentences], len(words))
    hits = np.bincount(text.values, (among & negated)[sentences], len(words))
    found = np.flatnonzero((hits >= _LEAST_CASES) & (hits >= _MOSTLY * cases))
    return {fold(words[symbol]): int(level) for symbol in found.tolist() if words[symbol].isalpha()}
