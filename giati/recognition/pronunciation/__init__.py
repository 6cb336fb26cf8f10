"""Pronunciations of words, in the phones of an acoustic model.

The `lexicon` takes them from the `user`, the model itself or `espeak`. `identification` learns
which phones stand for which `ipa` phonemes, and `accent` finds the nearest for the rest.
"""
