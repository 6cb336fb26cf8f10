"""Speech translation: a recogniser joined to a translator.

The speech `translator` joins them as its `coupling` says. `restoration` gives the recognised words
their marks and digits. `batch` translates many recordings, and `subtitles` times the `captions` of
one.
"""
