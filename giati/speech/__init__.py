"""Speech translation: a recogniser joined to a translator.

The speech `translator` joins them as its `coupling` says. `one_pass` reads a translation off the
recogniser's path. Otherwise `restoration` gives the recognised words their marks and digits.
Their `evidence` says whether they are outside the domain.
`batch` translates many recordings, and `subtitles` times the `captions` of one.
`showing` chooses between the source and the target.
"""
