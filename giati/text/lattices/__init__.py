"""A recogniser's alternatives, as other programs write them.

`plf` and `fst_text` each give a `lattice`, and `nbest` gives lists. `scores` checks their numbers.
"""
