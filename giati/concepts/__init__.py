"""Concept translation: classify an utterance, and answer with an approved translation.

The `classifier` joins `linear` weights and `language_models` by `mixing`, and has its `storage`.
A `folder` holds it with the `tables` that people edit, and wraps a translator. `approval` withholds
an answer that would change an utterance's `polarity` or `quantities`, in the `languages` that the
folder seems to be in. `learning` fills a folder, from labels or by `clustering`, which `evaluation`
judges.
"""
