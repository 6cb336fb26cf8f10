"""Cutting source sentences into phrases.

`methods` chooses among `frequent` n-grams, a `chunker` with its `grammars`, and a `chunk_file`.
"""
