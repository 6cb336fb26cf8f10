"""Choosing perturbations and their weights for one system, from recordings of known quality.

`tuner` translates a pool of perturbations, `search` picks from it greedily, and `split` makes
the held-out part and the folds.
"""
