"""Quality estimation with no reference: a translation that survives perturbation is likely right.

`estimator` runs a system on a recording and its variants. `probes` has the default perturbations
and the parts of the default score, and `words` scores each word. `report` formats the results.
"""
