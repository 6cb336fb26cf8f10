"""Configurations by name.

`thesis` holds them as plain data, so that listing their names imports nothing heavy.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from giati import InputError
from qe.presets.thesis import CONFIGURATIONS

if TYPE_CHECKING:
    from qe.config import Config

PRESETS: tuple[str, ...] = tuple(CONFIGURATIONS)


def preset(name: str) -> Config:
    from qe.config import Config

    if name not in CONFIGURATIONS:
        raise InputError(f"unknown preset {name!r}; the presets are {', '.join(PRESETS)}")
    return Config.from_dict(CONFIGURATIONS[name])
