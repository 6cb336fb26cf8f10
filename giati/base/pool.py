"""Opening a pool of workers: threads here, or a cluster's processes."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec

from giati.base.errors import InputError
from giati.base.workers import Threads, Tool, Workers


@contextmanager
def open_workers(
    load: Callable[[], AbstractContextManager[Tool]], jobs: int = 1, scheduler: str | None = None
) -> Iterator[Workers[Tool]]:
    """So many threads, or a Dask scheduler's workers, to which `load` and the work are pickled."""
    if scheduler is None:
        with load() as tool:
            yield Threads(tool, jobs)
        return
    if jobs != 1:
        raise InputError("give `jobs=` or `scheduler=`, not both: a cluster's workers set its size")
    if not find_spec("distributed"):
        raise InputError("`scheduler=` needs Dask: install giati's extra `cluster`")
    from giati.base.cluster import connect

    with connect(scheduler, load) as cluster:
        yield cluster
