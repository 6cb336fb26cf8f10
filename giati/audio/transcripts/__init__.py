"""Finding recordings and their transcripts, in the layouts that people keep them in.

`reading` tells the layout and checks what was found. The layouts are a `table`, a `common_voice`
release, a `kaldi` data folder, and a `folder` with text or `subtitles` beside each sound file.
`times` reads where a stretch starts and ends. No sound is decoded here.
"""
