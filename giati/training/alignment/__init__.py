"""Word alignment.

The `aligner` picks links from the posteriors of two agreeing `hmm` models, which count over
`cells`. `pharaoh` reads and writes links between whole words.
"""
