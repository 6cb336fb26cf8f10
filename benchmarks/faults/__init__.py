"""Checks of a translation against its source. They share no code with giati, which they judge.

`placeholders` and `numbers` find what must be carried over, `pairs` the marks that enclose text,
and `negation` a sentence's polarity.
"""
