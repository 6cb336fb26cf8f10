"""The folder in which a run keeps its features and checkpoints, so that it can be resumed."""

import hashlib
import logging
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from giati.audio.transcribed import Transcribed
from giati.base.errors import InputError

log = logging.getLogger(__name__)


@contextmanager
def workshop(result: Path, recordings: Sequence[Transcribed], options: object) -> Iterator[Path]:
    """A hidden folder beside `result`. It stays if the run is stopped, until other inputs come."""
    digest = hashlib.sha256(ascii([options, list(recordings)]).encode())
    for path in dict.fromkeys(recording.audio for recording in recordings):
        with suppress(OSError, ValueError):
            facts = Path(path).stat()
            digest.update(f"{facts.st_size} {facts.st_mtime_ns}".encode())
    result = result.resolve()
    top = result.with_name(f".{result.name}.adapting")
    work = top / digest.hexdigest()[:16]
    top.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(top / "lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"another run is writing {result}") from None
    with lock:
        for other in set(filter(Path.is_dir, top.iterdir())) - {work}:
            shutil.rmtree(other)
        if work.exists():
            log.info("Resuming the run that was stopped")
        work.mkdir(exist_ok=True)
        try:
            yield work
        except InputError:
            if not any(work.glob("*.pt")):  # nothing worth keeping
                shutil.rmtree(top, ignore_errors=True)
            raise
    shutil.rmtree(top, ignore_errors=True)
