"""Text as users write it, and the tokens that a model sees.

`reading` is the one text reader, and `places` locates its errors. `tokens` cuts lines up and joins
them again; `casing`, `endings`, `inflection` and `lemmas` deal with the forms of words. `bitext`
numbers a corpus's tokens, and `vocabulary` a model's. Other programs' files are in `corpora` and
`lattices`, and `spoken` says numbers aloud. `tables` reads TSV, CSV and JSON Lines, with
`delimited` to cut lines into cells. `languages` matches tags, `language_names` finds them by name,
and `parallelism` notices a corpus whose sides have slipped.

`guessing` finds known words for unknown ones, by their `skeletons` among other things.
"""
