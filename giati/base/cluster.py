"""Sending work to a Dask scheduler, which runs again whatever a lost worker held."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import Any, Generic

from distributed import Client, KilledWorker
from distributed.comm.core import CommClosedError

from giati.base.cluster_worker import Run, Task, release
from giati.base.errors import InputError
from giati.base.workers import Item, Result, Tool, in_order

CONNECT_SECONDS = 10.0
WORKERLESS_SECONDS = 60.0  # long enough for workers to start, or to be restarted
_POLL_SECONDS = 1.0
_connect: Callable[..., Any] = Client  # which has no annotations


class Cluster(Generic[Tool]):
    """`Workers` in other processes, each with a tool of its own."""

    jobs = 1  # a task has one of its worker's threads

    def __init__(self, client: Any, address: str, run: Run) -> None:
        self._client, self._address, self._run = client, address, run

    def map(self, work: Callable[[Tool, Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        def submit(item: Item) -> Callable[[], Any]:
            task = Task(self._run, work, item)
            return partial(self._result, self._client.submit(task, pure=False))

        try:
            yield from in_order(submit, items, self._await_threads())
        except KilledWorker:
            cause = "one input ended several workers in turn; they may lack memory"
            raise InputError(f"{self._address}: {cause}") from None
        except Exception as error:
            if isinstance(error, CancelledError | CommClosedError) or not self._is_connected():
                raise InputError(f"{self._address}: the scheduler was lost") from None
            raise

    def release(self) -> None:
        with suppress(OSError):
            if self._is_connected():
                self._client.run(release, self._run.name, on_error="ignore")

    def _is_connected(self) -> bool:
        return bool(self._client.status == "running")

    def _result(self, future: Any) -> Any:
        while True:
            with suppress(TimeoutError):
                future.exception(_POLL_SECONDS)
            if future.done():
                return future.result()
            self._await_threads()

    def _await_threads(self) -> int:
        """The number of the workers' threads, once there are any."""
        deadline = time.monotonic() + WORKERLESS_SECONDS
        while not (threads := sum(self._client.nthreads().values())):
            if time.monotonic() > deadline:
                cause = f"no worker for {WORKERLESS_SECONDS:g} s"
                raise InputError(f"{self._address}: {cause}; run `dask worker {self._address}`")
            time.sleep(_POLL_SECONDS)
        return int(threads)


@contextmanager
def connect(
    address: str, load: Callable[[], AbstractContextManager[Tool]]
) -> Iterator[Cluster[Tool]]:
    """The workers of the scheduler at `address`. Each calls `load` before its first item."""
    if not address:  # Dask would start a cluster of its own
        raise InputError("`scheduler=` needs an address, such as tcp://HOST:8786")
    try:
        client = _connect(address, set_as_default=False, timeout=CONNECT_SECONDS)
    except (OSError, ValueError):
        cause = "no Dask scheduler answers; an address looks like tcp://HOST:8786"
        raise InputError(f"`scheduler=` {address}: {cause}") from None
    cluster: Cluster[Tool] = Cluster(client, address, Run(load))
    try:
        yield cluster
    finally:
        cluster.release()
        client.close()
