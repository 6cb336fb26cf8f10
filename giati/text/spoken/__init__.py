"""Numbers between their written and spoken forms.

`numbers` goes both ways. It builds on `spelling`, for years and decimals, on `clock` and `amounts`,
and those on `cardinals`, which takes Unicode's rules or our `basque_numbers`.

Where words can be several numbers, such as a time or `digit_strings`, `writing` chooses one by its
`context`: the corpus's habits, and the language's `cues`.
"""
