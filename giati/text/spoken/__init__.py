"""Numbers between their written and spoken forms.

`numbers` goes both ways. It builds on `spelling`, for times, years and decimals, and that on
`cardinals`, which takes Unicode's rules or our `basque_numbers`.
"""
