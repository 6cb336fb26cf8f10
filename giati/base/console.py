"""What the `giati` and `qe` commands share: one-line errors, logs and progress."""

import io
import json
import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import click

from giati.base.errors import InputError

Item = TypeVar("Item")

# JSON allows these raw, but some readers of lines would break a row at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_KEYWORD = re.compile(r"`([a-z_]+)=([^`]*)`")


class _FlagFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return with_flags(super().format(record))


class Commands(click.Group):
    """A command group that writes UTF-8 and reports a user's mistake in one line.

    An option that is not declared `multiple` may be given only once.
    """

    def resolve_command(
        self, context: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(context, args)
        if command and not context.resilient_parsing:
            _refuse_repeats(click.Context(command, context, name, resilient_parsing=True), rest)
        return name, command, rest

    def invoke(self, context: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        handler = logging.StreamHandler()
        handler.setFormatter(_FlagFormatter())
        logging.basicConfig(handlers=[handler])
        for package in ("giati", "qe"):
            logging.getLogger(package).setLevel(logging.INFO)
        try:
            return super().invoke(context)
        except BrokenPipeError:
            # The reader has left, as `head` does; the flush at exit must not fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise SystemExit(1) from None
        except (InputError, OSError) as error:
            raise click.ClickException(with_flags(describe(error))) from error


def _refuse_repeats(context: click.Context, args: list[str]) -> None:
    """Of an option that takes one value, click would keep the last and drop the others."""
    *_, given = context.command.make_parser(context).parse_args(list(args))
    for option, times in Counter(given).items():
        if times > 1 and not option.multiple:
            names = "/".join([*option.opts, *option.secondary_opts])
            raise click.UsageError(f"{names} is given {times} times; give it once", context)


def describe(error: Exception) -> str:
    """An error as one line, without Python's `[Errno 2]`."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def with_flags(message: str) -> str:
    """A library's message for the command line: `kind=phrase` becomes --kind phrase."""
    return _KEYWORD.sub(lambda found: f"--{found[1].replace('_', '-')} {found[2]}".strip(), message)


def print_table(rows: Sequence[Sequence[str]], figures: bool = True) -> None:
    """Print rows in columns. With `figures`, all but the first column are set to the right."""
    from rich.console import Console
    from rich.table import Column, Table

    columns = [Column(justify="right" if figures and at else "left") for at in range(len(rows[0]))]
    table = Table.grid(*columns, padding=(0, 2))
    for row in rows:
        table.add_row(*row)
    console = Console(width=sys.maxsize, markup=False, emoji=False, highlight=False)
    for line in console.render_lines(table, pad=False):
        click.echo("".join(segment.text for segment in line).rstrip())


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Pass `items` through, with a bar on standard error if a person is watching it."""
    # Results that scroll by in the terminal are progress enough, and would tear the bar.
    if not sys.stderr.isatty() or sys.stdout.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield from bar.track(items, total, description=description)


def json_line(row: Mapping[str, Any]) -> str:
    """One row of JSON Lines."""
    return json.dumps(row, ensure_ascii=False).translate(_LINE_BREAKS)
