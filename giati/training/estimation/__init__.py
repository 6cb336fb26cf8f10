"""From an aligned corpus to a transducer.

`plain` builds the paper's from `monotone` bilingual tokens and their `categories`. `full` builds
the default model: phrase `extraction`, the `phrase_table` with its `lexicon` scores, the n-gram
`streams` and the default `weights`. `copies` makes categories of names and numbers for both, and
`source_tokens` keeps the source side for speech.
"""
