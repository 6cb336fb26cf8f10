"""Text as users write it, and the tokens that a model sees.

`reading` is the one text reader, and `places` locates its errors; `tables` and `delimited` read
spreadsheets. `tokens` cuts lines up and joins them again, keeping what is `protected` whole.
`pairs`, `negation` and `hours` know what a translation must preserve; `casing`, `endings`,
`inflection`, `lemmas` and `skeletons` the forms of words; `languages` and `identification` their
language. `bitext` numbers a corpus's tokens, once `parallelism` has checked it. A `line_reader`
reads input in a model's `vocabulary`, with `guessing` for unknown words. Other programs' files are
in `corpora` and `lattices`, and `spoken` says numbers aloud.
"""
