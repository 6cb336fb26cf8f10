"""A fixed list of perturbations with weights and a metric, in place of the adaptive default.

`configuration` has `Config` and its JSON file. `thesis_format` converts the files of
Andreeva (2024) to that form.
"""

from qe.config.configuration import Config, load_config

__all__ = ["Config", "load_config"]
