"""Word classes. `methods` chooses among the `exchange` algorithm, lemmas and an `mkcls` file."""
