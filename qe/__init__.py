"""Quality estimation for any speech translator, as a black box."""

import lazy_loader

from giati import __version__ as __version__

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
