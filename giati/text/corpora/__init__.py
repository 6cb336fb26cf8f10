"""Parallel corpora that come as one file.

`reading` picks the reader by the file's ending: `tmx`, `gettext`, or else `delimited`.
"""
