"""Metrics against references, as statistics of sentences that add up to those of a test set.

`metric` is the interface and `catalogue` the list. `sacre` has BLEU, chrF and TER; `nist`, `meteor`
and `error_rates` have the rest, over the tokens of `words`. `similarity` compares single
translations, for quality estimation.
"""

from qe.metrics.words import Edits, tokenise, word_edits

__all__ = ["Edits", "tokenise", "word_edits"]
