"""What a cluster's worker does: load a run's tool once, and work in that run's folder."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Condition, Lock
from typing import Any
from uuid import uuid4

from giati.base.errors import InputError

_ABANDONED_SECONDS = 60 * 60


@dataclass(frozen=True)
class Run:
    """One use of a cluster. No two share a tool, so a retrained model is never served stale."""

    load: Callable[[], AbstractContextManager[Any]]
    folder: Path = field(default_factory=Path.cwd)
    name: str = field(default_factory=lambda: uuid4().hex)


@dataclass
class _Loaded:
    tool: Any
    close: Callable[[], None]
    used: float = 0.0


class _WorkingFolder:
    """A process has one working folder, so runs from different folders take turns."""

    def __init__(self) -> None:
        self._orientation, self._visitors = Condition(), 0
        self._home = self._current = Path()

    @contextmanager
    def visit(self, folder: Path) -> Iterator[None]:
        with self._orientation:
            self._orientation.wait_for(lambda: not self._visitors or self._current == folder)
            if not self._visitors:
                if not folder.is_dir():
                    raise InputError(f"{folder}: a worker lacks this folder; run from a shared one")
                self._home, self._current = Path.cwd(), folder
                os.chdir(folder)
            self._visitors += 1
        try:
            yield
        finally:
            with self._orientation:
                self._visitors -= 1
                if not self._visitors:
                    self._orientation.notify_all()
                    os.chdir(self._home)


_loaded: dict[str, _Loaded] = {}
_loading, _folder = Lock(), _WorkingFolder()


@dataclass(frozen=True)
class Task:
    """One item's work. As an object, it keeps Dask from searching the item for more tasks."""

    run: Run
    work: Callable[[Any, Any], Any]
    item: Any

    def __call__(self) -> Any:
        with _folder.visit(self.run.folder):
            return self.work(_tool(self.run), self.item)


def release(name: str) -> None:
    """Free a run's tool."""
    with suppress(KeyError):
        _loaded.pop(name).close()


def _tool(run: Run) -> Any:
    with _loading:
        if not (loaded := _loaded.get(run.name)):
            for name, other in list(_loaded.items()):  # a killed command released nothing
                if time.monotonic() - other.used > _ABANDONED_SECONDS:
                    release(name)
            stack = ExitStack()
            loaded = _loaded[run.name] = _Loaded(stack.enter_context(run.load()), stack.close)
        loaded.used = time.monotonic()
        return loaded.tool
