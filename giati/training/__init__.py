"""From sentence pairs to a model.

The `trainer` runs the stages. `preparation` gets word `alignment`, `classes` and `segments`, and
`word_roles`; `estimation` makes the transducer, with the network that `reordering` fits; `tuning`
sets its weights. `recasing` learns capitals.
"""
