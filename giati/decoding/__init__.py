"""From input to translations.

The `translator` turns its `sources` into lattices, runs the `search`, and spells each path out as
a `translation`. `rescoring` adds a user's language model, and `confidence` judges the result.
`input_files` reads things to translate.
"""
