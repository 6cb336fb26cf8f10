"""What a Vosk model knows of sounds and words, read without Kaldi.

`model` is the way in. It reads `transitions` from the acoustic model, and `ngrams` from the stock
grammar. `recovery` gets the lexicon and the contexts of `phones` back from the stock graph, by
`walks` through an `fst_file`. An `adapted` model may have an `alphabet` for phones.
"""
