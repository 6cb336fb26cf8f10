"""Reading, writing and making sound.

`sound` has `Audio` and the one reader of files. `sound_file` decodes them, with `media` for the
`formats` that need FFmpeg. `channels` picks those to hear, by their `crosstalk`. `raw` reads live
samples. `recordings` lists the files of folders and of a `manifest`. `voice` synthesises speech.
`transcripts` finds the `transcribed` recordings that a recogniser is trained on.
"""
