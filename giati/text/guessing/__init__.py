"""Known words that can stand for an unknown one.

`guesser` decides what may be guessed, and tries each kind of guess in turn: `contractions`, other
`forms` of a word, and `typos`; or, in a language of prefixes, `neighbours`. They search the
`lexicon`, and `opposites` vetoes what they find.
"""
