"""Reading, writing and making sound.

`sound` has `Audio` and the one reader of files, which `sound_file` decodes; `raw` reads live
samples. `recordings` lists the files of folders and of a `manifest`. `voice` synthesises speech.
`transcripts` finds the `transcribed` recordings that a recogniser is trained on.
"""
