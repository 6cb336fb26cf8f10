"""Folders that are costly to make, kept between runs."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from giati.base.errors import InputError


def cache_folder() -> Path:
    chosen = os.environ.get("GIATI_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("giati", False)


def cached(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """The folder `kind/key` of the cache. If absent, `build` fills an empty folder to become it.

    Of several processes, one builds and the others wait. The folder is whole or absent.
    """
    folder = cache_folder() / kind / key
    with _writing():
        if folder.is_dir():
            return folder
    with _turn_to_build(folder) as scratch:
        if not folder.is_dir():
            with _writing(only=(errno.ENOSPC, errno.EDQUOT)):  # other errors are the builder's
                build(scratch)
            with _writing():
                scratch.rename(folder)
    return folder


@contextmanager
def _turn_to_build(folder: Path) -> Iterator[Path]:
    """Wait for the lock on `folder`, and lend its scratch folder."""
    from filelock import FileLock

    with ExitStack() as stack:
        with _writing():
            folder.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder.with_name(f".{folder.name}.lock")))
            scratch = folder.with_name(f".{folder.name}.part")
            shutil.rmtree(scratch, ignore_errors=True)  # what a killed builder left
            scratch.mkdir()
            stack.callback(shutil.rmtree, scratch, ignore_errors=True)
        yield scratch


@contextmanager
def _writing(only: tuple[int, ...] = ()) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if only and error.errno not in only:
            raise
        raise InputError(
            f"cannot write to the cache {cache_folder()}: {error.strerror or error}; "
            "set GIATI_CACHE to another folder"
        ) from error
