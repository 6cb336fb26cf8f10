"""Choosing the log-linear weights on a `dev_set`.

The `tuner` pools n-best lists and maximises the `objective`, an expectation of `bleu`.
"""
