"""Parallel corpora that come as one file.

`reading` picks the reader by the file's ending: `tmx`, `gettext`, or else `delimited`, whose
`headers` say which column is which. `xml_text` and `po_text` decode the files of the first two.
"""
