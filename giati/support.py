"""What a program built on giati, such as `qe`, shares with it: files, tokens, workers, options.

The names are listed in `support.pyi`, and each is imported on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub("giati", __file__)
