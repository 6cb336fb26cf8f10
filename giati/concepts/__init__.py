"""Concept translation: classify an utterance, and answer with an approved translation.

The `classifier` joins `linear` weights and `language_models` by `mixing`. A `folder` holds it with
the `tables` that people edit, and wraps a translator. `learning` fills a folder, from labels or by
`clustering`, which `evaluation` judges.
"""
