"""Results that are kept only so that a stopped run can resume.

What is behind a command or a URL may change unseen, so a finished run leaves nothing.
A run holds the lock of its journal: one that can be locked belongs to a stopped run.
"""

import hashlib
import logging
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import click
from filelock import FileLock, Timeout

from giati import InputError
from giati.support import cache_folder, describe
from qe.systems.base import System
from qe.systems.cache import CachedSystem

LIFETIME_SECONDS = 24 * 60 * 60
_ORDERLY_ENDS = (
    SystemExit,
    BrokenPipeError,
    InputError,
    click.ClickException,
    click.exceptions.Exit,
)

log = logging.getLogger(__name__)


@contextmanager
def journalled(system: System, identity: str, fresh: bool = False) -> Iterator[System]:
    """`system`, with the results of its stopped run in this directory unless `fresh`."""
    key = hashlib.sha256(os.fsencode(f"{identity}\0{Path.cwd()}")).hexdigest()[:32]
    with ExitStack() as stack:
        try:
            path = _claim(key, fresh, stack)
            cached = stack.enter_context(closing(CachedSystem(system, path, identity)))
        except (OSError, InputError) as error:
            log.warning("This run cannot be resumed if it is stopped: %s", describe(error))
            cached = None
        if cached is None:
            yield system
            return
        if count := cached.count():
            log.warning("Resuming a stopped run with its %d results; `fresh=` starts anew.", count)
        stopped = False
        try:
            yield cached
        except BaseException as ending:
            stopped = not isinstance(ending, _ORDERLY_ENDS)
            raise
        finally:
            if not stopped:
                cached.close()
                _delete(path)


def _claim(key: str, fresh: bool, stack: ExitStack) -> Path:
    """Lock a stopped run's journal, or else a new one. Stale ones are deleted on the way."""
    folder = cache_folder() / "qe-journals"
    folder.mkdir(0o700, parents=True, exist_ok=True)
    claimed = None
    for path in sorted(folder.glob("*-*-*.sqlite")):
        owner, begun, _ = path.stem.split("-")
        with suppress(Timeout), ExitStack() as attempt:
            attempt.enter_context(_lock(path))
            expired = not 0 <= time.time() - int(begun) < LIFETIME_SECONDS
            if expired or not path.exists() or (owner == key and (fresh or claimed)):
                _delete(path)
            elif owner == key:
                claimed = path
                stack.enter_context(attempt.pop_all())
    if not claimed:
        claimed = folder / f"{key}-{int(time.time())}-{uuid4().hex}.sqlite"
        stack.enter_context(_lock(claimed))
    return claimed


def _lock(journal: Path) -> FileLock:
    return FileLock(f"{journal}.lock", timeout=0)


def _delete(journal: Path) -> None:
    for suffix in ("", "-wal", "-shm", ".lock"):
        with suppress(OSError):
            Path(f"{journal}{suffix}").unlink()
