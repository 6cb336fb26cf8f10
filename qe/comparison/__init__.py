"""Which system is better, and how surely: the paired bootstrap.

`references` compares translations by metrics, and `estimates` by their estimated quality; `files`
does either from files. Both resample with `bootstrap` and give a `result`, which `tables` and
`plot` show.
"""

from qe.comparison.estimates import compare_estimates
from qe.comparison.files import compare_files
from qe.comparison.references import compare
from qe.comparison.result import Comparison

__all__ = ["Comparison", "compare", "compare_estimates", "compare_files"]
