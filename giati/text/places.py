"""Errors that say where in a file they arose."""

from collections.abc import Iterator
from contextlib import contextmanager

from giati.base.errors import InputError
from giati.text.reading import PathLike, display_name


def refusal(path: PathLike, line: int | None, cause: object) -> InputError:
    place = "" if line is None else f", line {line}"
    return InputError(f"{display_name(path)}{place}: {cause}")


@contextmanager
def located(path: PathLike, line: int | None = None) -> Iterator[None]:
    """Put the file and line before the message of an `InputError`."""
    try:
        yield
    except InputError as error:
        raise refusal(path, line, error) from error
