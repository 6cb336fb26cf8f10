"""The worker pool. On one machine threads serve: kernels release the GIL, Vosk is a process."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from queue import Queue
from threading import Event, Thread
from typing import Generic, Protocol, TypeVar, runtime_checkable

Item = TypeVar("Item")
Result = TypeVar("Result")
Tool = TypeVar("Tool", covariant=True)

_AHEAD = 8  # items for each worker, so that one slow item does not idle the others


@runtime_checkable
class Workers(Protocol[Tool]):
    """Workers that each have a tool at hand, such as a loaded translator."""

    @property
    def jobs(self) -> int:
        """The threads of one process that the work may keep busy."""

    def map(self, work: Callable[[Tool, Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """`work(tool, item)` for each item, in order, reading only a little ahead."""


@dataclass(frozen=True)
class Threads(Generic[Tool]):
    """Workers in this process, which share one tool."""

    tool: Tool
    jobs: int = 1

    def map(self, work: Callable[[Tool, Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        return ordered_map(partial(work, self.tool), items, self.jobs)


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int = 1
) -> Iterator[Result]:
    """Like `map`, on `jobs` threads, reading only a little ahead of the results."""
    if jobs == 1:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(jobs)
    try:
        yield from in_order(lambda item: pool.submit(function, item).result, items, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(
    submit: Callable[[Item], Callable[[], Result]], items: Iterable[Item], workers: int
) -> Iterator[Result]:
    """The results of `submit`, which starts an item and gives a function that waits for it.

    A result is yielded as soon as it is ready, even while `items` waits for more input.
    """
    pending: Queue[Callable[[], Result] | Exception | None] = Queue(_AHEAD * workers)
    stopped = Event()

    def submit_all() -> None:
        try:
            for item in items:
                if stopped.is_set():
                    return
                pending.put(submit(item))
            pending.put(None)
        except Exception as error:
            pending.put(error)

    Thread(target=submit_all, daemon=True).start()
    try:
        while (outcome := pending.get()) is not None:
            if isinstance(outcome, Exception):
                raise outcome
            yield outcome()
    finally:
        stopped.set()
        while not pending.empty():  # frees the submitter if the caller stopped early
            pending.get()
