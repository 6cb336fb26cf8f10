"""Finding the tuned constants again, on dev data alone. Nothing here changes them.

`search` is the coordinate search. The others each name some constants and score them on the
`dev_sets`: the default `weights`, the recognition `graph` with its accents, and `qe_scores`.
"""
