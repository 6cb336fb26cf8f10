"""What every other package stands on. Nothing here knows of translation.

`kernel` compiles hot loops, which work on `ragged` arrays and the numbers of `numbering`. `files`
and `cache` write things whole or not at all. `errors` and `console` are how the commands speak.
`pool` opens `workers`: threads, or a Dask `cluster` whose processes run `cluster_worker`.
"""
