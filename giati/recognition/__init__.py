"""Speech recognition with Vosk, on graphs of our own.

`acoustics` reads a Vosk model's files, and `pronunciation` says words in its phones. `graph`
compiles a corpus's `spoken_forms` into the graph that `vosk` then searches. A word that it spells
comes in `pieces`. `adaptation` trains the acoustic model.
"""
