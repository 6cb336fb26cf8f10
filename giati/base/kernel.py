"""How hot loops are compiled, and the types that they work on."""

import logging
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numpy.typing import ArrayLike, NDArray

Function = TypeVar("Function", bound=Callable[..., Any])

Array: TypeAlias = NDArray[Any]
# Structured arrays and their rows. Compiled code reads their fields as attributes.
Records: TypeAlias = Any
Record: TypeAlias = Any

_OPTIONS = {
    "cache": True,
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    # Enough to vectorise sums, without assuming that infinities never occur.
    "fastmath": {"reassoc", "contract", "nsz", "arcp"},
}


class _FirstRunNotice(event.Listener):  # type: ignore[misc]
    """Says why a first run is slow. A kernel that is found in the cache raises no event."""

    has_spoken = False

    def on_start(self, compiling: Any) -> None:
        if not self.has_spoken and compiling.data["dispatcher"].__module__.startswith("giati."):
            self.has_spoken = True
            logging.getLogger(__name__).info("Compiling kernels; later runs will find them ready")

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _FirstRunNotice())


def kernel(function: Function) -> Function:
    """Compile a function, keep its machine code on disk and release the GIL while it runs."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def inner(function: Function) -> Function:
    """Compile a step of a kernel that allocates nothing, so is spared reference counting."""
    options = {**_OPTIONS, "cache": False, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(_nrt=False, forceinline=True, **options)(function))


# Compiled lists hold one type, and in compiled code `int` does not change an integer's width.
widen = cast(Callable[[Any], int], np.int64)


def records(dtype: np.dtype[np.void], *columns: ArrayLike) -> Records:
    """A structured array from its columns, in the order of its fields. The rest are zero."""
    table = np.zeros(np.shape(columns[0])[0], dtype)
    for name, column in zip(dtype.names or (), columns, strict=False):
        table[name] = column
    return table
