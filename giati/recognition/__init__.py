"""Speech recognition with Vosk, on graphs of our own.

`acoustics` reads a Vosk model's files, and `pronunciation` says words in its phones. `graph`
compiles a corpus's `spoken_forms` into the graph that `vosk` then searches, whose `labels` may hold
more than words. `voice_activity` tells speech from the other sound that Vosk finds words in.
`adaptation` trains the acoustic model.
"""
