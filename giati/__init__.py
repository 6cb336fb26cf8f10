"""Finite-state speech translation from small corpora.

The public names are listed in `__init__.pyi`. Each is imported on first use, so that `--help` loads
neither numpy nor numba. The packages are layers, and each imports only those before it:

    base, text, audio, model, decoding, training, recognition, speech, concepts, service, cli
"""

import lazy_loader

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
