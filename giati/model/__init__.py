"""What a trained model holds, and its file.

A `model` is `settings`, vocabularies, a `transducer` and its `corpus`. The transducer holds the
phrase table, which `assembly` packs, the `ngram` models and the `reordering` network. `traits`
marks its arcs for `fidelity`, and the `recaser` chooses capitals. `container` is the file and
`validation` checks it; `migration` opens older ones. `token_machine` walks a plain model. `export`
writes other tools' formats, by way of `openfst` and `names`.
"""
