"""Smoothed n-gram models: their `estimation`, their back-off `automaton`, and `arpa` files."""
