"""Writing a file or folder so that it is either whole or as it was."""

import os
import secrets
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path to write to, which takes the place of `path` if all goes well.

    All scratch for one path is in one folder, so a success clears what killed writers left.
    """
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    folder = target.with_name(f".{target.name[:40]}.{zlib.crc32(os.fsencode(target.name)):x}.part")
    scratch = folder / f"{secrets.token_hex(4)}.part"
    try:
        folder.mkdir(exist_ok=True)
        yield scratch
        if scratch.is_file():
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
        scratch.replace(target)
        shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        with suppress(OSError):  # another writer may be using the folder
            scratch.unlink(missing_ok=True)
            folder.rmdir()
