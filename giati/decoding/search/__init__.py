"""The decoder: a phrase-based stack search over an input `lattice`, compiled by numba.

`spans` collects the translation options and their future costs. `beam` fills one stack for each
amount of input covered: `expansion` offers each `hypothesis`'s extensions to an `agenda`, at the
price that `reordering` sets and within the input's `constraints`, and `recombination` keeps the
best. All work in one `workspace`, with an `ngram_cache`. `paths` draws n-best lists from the
result; `output` and `features` say what each writes and scores.
"""
