"""Running Vosk.

A `recogniser` loads a model's `folder`, perhaps after a `download`, into a child `process` that
runs `worker`. Each stream of audio has a `listener`, which starts once its `band` is known. `turns`
hears each channel of a recording, and puts their utterances in order.
"""
