"""Judges the translations of any speech translator, known only as audio in and text out.

`systems`, `perturbations` and `metrics` are the ground. `estimation` scores a translation with no
reference, by its defaults or by a `config`, such as one of the `presets`; `listening` writes out
what the system hears. `evaluation` checks those scores against the truth, and `tuning` fits a
config to one system. `comparison` ranks systems, and `verification` runs test suites.
"""

import lazy_loader

from giati import __version__ as __version__

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
