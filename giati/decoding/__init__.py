"""From input to translations.

The `translator` reads its `sources` as lattices. Their `layout` and `polarity` become constraints,
by `constraining`, and `closings` supplies a missing last mark. `rivals` adds other guesses at
unknown words. After the `search`, `writing` spells each path out for a `translation`. It does the
same for `given_paths`. `rescoring` adds a user's language model, and `confidence` judges the
result. `input_files` reads things to translate.
"""
