"""The `--plot` option."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from giati.support import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SUFFIXES = (".png", ".svg", ".pdf")


def _checked(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in _SUFFIXES:
        raise click.UsageError(f"--plot must end in one of {', '.join(_SUFFIXES)}")
    return path


plot_option = click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_checked,
    help="Also draw the results to this PNG, SVG or PDF file.",
)


def save_figure(figure: "Figure", path: Path) -> None:
    with replacing(path) as scratch:
        figure.savefig(scratch, format=path.suffix[1:].lower(), dpi=150)
