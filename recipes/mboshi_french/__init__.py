"""Human Mboshi into French, on the corpus of Godard and others (2018)."""
