"""Training a Vosk model's network on a user's recordings, with PyTorch and without Kaldi.

`adapt` runs `training` in a `workshop` folder, then `tuning` of the graph, and writes the `output`.
`examples` holds the recordings' `features`, and `material` chooses among them. The `network` has
the `layers` and `descriptors` of a `kaldi_file`. The `trainer` feeds it `batches`, varied by
`augmentation`, and minimises the `mmi` loss of their `supervision`.
"""
