"""How well estimates of quality agree with the truth: references, or scores from elsewhere.

`estimates` reads a run's scores. `truth` reads references; `scores` reads true scores, with
`score_files` for the table, `columns` to choose among its columns and `matching` to pair its rows
with recordings. `agreement` applies `statistics` to both sides, `report` evaluates whole runs, and
`plots` draws them.
"""
