"""Which audio is taken. It imports nothing heavy, so that `--help` can state these limits."""

AUDIO_SUFFIXES = {".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aiff", ".aif"}
MIN_RATE, MAX_RATE = 4_000, 384_000
MAX_HOURS = 3
