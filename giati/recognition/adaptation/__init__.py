"""Training a Vosk model's network on a user's recordings, with PyTorch and without Kaldi.

`adapt` runs the stages. `examples` turns recordings into `features` and words. `kaldi_file` reads
and writes the acoustic model, whose `descriptors` the `network` follows. The `trainer` feeds it
`batches`, varied by `augmentation`, and maximises the `mmi` of each one's `supervision`. `tuning`
sets the graph's weights on held-out recordings, and `output` writes the Vosk folder.
"""
