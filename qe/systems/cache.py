"""A cache of a system's translations, keyed by the audio."""

from __future__ import annotations

import hashlib
import json
import sqlite3
import threading
import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from giati import InputError
from qe.systems.base import Assessment, System, assess

if TYPE_CHECKING:
    from giati import Audio

_BUSY_SECONDS = 30
_SCHEMA = "CREATE TABLE IF NOT EXISTS qe_results (key BLOB PRIMARY KEY, json TEXT) WITHOUT ROWID"


class CachedSystem:
    """Keeps each result of `system` in the SQLite file `path`, as soon as it is known.

    Systems may share a file, as `identity` tells them apart. Failures are not kept.
    """

    def __init__(self, system: System, path: Path, identity: str) -> None:
        self.system = system
        self.hits = 0
        self._path, self._identity = path, identity
        self._lock = threading.Lock()
        try:
            self._database = _connect(path)
        except sqlite3.Error as error:
            raise InputError(f"{path}: cannot be used as a cache: {error}") from None

    def __call__(self, audio: Audio) -> str:
        key = self._key("text", audio)
        text: str | None = self._recall(key)
        if text is None:
            text = self.system(audio)
            self._keep(key, text)
        return text

    def assess(self, audio: Audio) -> Assessment | None:
        """None if the system gives no confidence or probability."""
        key = self._key("assessment", audio)
        if (fields := self._recall(key)) is not None:
            if fields["word_confidences"] is not None:
                fields["word_confidences"] = tuple(fields["word_confidences"])
            return Assessment(**fields)
        if assessment := assess(self.system, audio):
            self._keep(key, asdict(assessment))
            self._keep(self._key("text", audio), assessment.text)
        return assessment

    def count(self) -> int:
        """The number of results in the file."""
        return int(self._execute("SELECT count(*) FROM qe_results")[0])

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _key(self, kind: str, audio: Audio) -> bytes:
        digest = hashlib.sha256(json.dumps([self._identity, kind, int(audio.rate)]).encode())
        digest.update(audio.samples.data)
        return digest.digest()

    def _recall(self, key: bytes) -> Any:
        if not (row := self._execute("SELECT json FROM qe_results WHERE key = ?", key)):
            return None
        with self._lock:
            self.hits += 1
        return json.loads(row[0])

    def _keep(self, key: bytes, result: object) -> None:
        encoded = json.dumps(result, default=float)  # numpy's floats
        self._execute("INSERT OR IGNORE INTO qe_results VALUES (?, ?)", key, encoded)

    def _execute(self, statement: str, *values: object) -> Any:
        try:
            with self._lock:
                return self._database.execute(statement, values).fetchone()
        except sqlite3.Error as error:
            raise InputError(f"{self._path}: cannot be used as a cache: {error}") from None


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    if database.execute("SELECT 1 FROM sqlite_master WHERE name != 'qe_results'").fetchone():
        raise sqlite3.DatabaseError("it is another program's database")
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            # With a write-ahead log a result outlives a kill, yet does not wait for the disk.
            database.executescript(f"PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; {_SCHEMA}")
            return database
        except sqlite3.OperationalError as error:  # SQLite does not wait to change the mode
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
