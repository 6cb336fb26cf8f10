"""Recognition graphs, compiled from a translation model.

`building` caches what the `compiler` makes. The `grammar` (Kaldi's G) is an `acceptor` of the
`domain`'s n-gram and of `general` words, or an `open_vocabulary`. `spelling` adds the lexicon (L),
`hclg` contexts and HMMs, and `files` writes it.
"""
