"""Recognition graphs, compiled from a translation model.

`building` caches what the `compiler` makes. The `grammar` (Kaldi's G) is an `acceptor` of the
`domain`'s n-gram, or a plain model's `transducer`, with `subgrammars` for `general` words and an
`open_vocabulary`. `spelling` adds the lexicon (L), `hclg` contexts and HMMs, and `files` writes it.
Any domain also has the `usual_numbers`, and its words' `opposites`.
"""
