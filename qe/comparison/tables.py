"""A comparison as tables for a terminal, Markdown or LaTeX."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from giati.support import print_table
from qe.comparison.result import Comparison
from qe.metrics.catalogue import ERROR_RATES, title

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$]")
_LATEX = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#_{}"}
    # After the end of a row, these would be read as its options.
    | {mark: f"{{{mark}}}" for mark in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"±": r"$\pm$", "σ": r"$\sigma$", "↓": r"$\downarrow$"}
)


class Table(NamedTuple):
    """The first row is the header, and the first `names` columns are not numbers."""

    caption: str
    rows: list[list[str]]
    names: int


def print_comparison(comparison: Comparison, layout: str = "table") -> None:
    """Print each table under its caption, then notes. `layout` is table, markdown or latex."""
    show, escape = _LAYOUTS[layout]

    def text(raw: str) -> str:
        return escape("".join(each if each.isprintable() else " " for each in raw))

    for caption, rows, names in tables(comparison):
        print(text(caption), end="\n\n")
        show([list(map(text, row)) for row in rows], names)
        print()
    bullet = "- " if layout == "markdown" else ""
    between = "\n\n" if layout == "latex" else "\n"
    print(between.join(bullet + text(note) for note in notes(comparison)))


def tables(comparison: Comparison) -> Iterator[Table]:
    """The scores, then the probabilities of improvement if there are pairs."""
    metrics, systems = comparison.metrics, comparison.systems
    rows = [["metric", *systems]]
    for metric in metrics:
        scores = (each[metric] for each in systems.values())
        cells = ("{:.2f} ({:.2f} ± {:.2f})".format(*each) for each in scores)
        rows.append([title(metric) + " ↓" * (metric in ERROR_RATES), *cells])
    sizes = f"{comparison.samples:,} bootstrap sets of {comparison.sentences:,} sentences"
    lower = " ↓ Lower is better." if ERROR_RATES & {*metrics} else ""
    yield Table(f"Score (mean ± 2σ over {sizes}).{lower}", rows, 1)
    rows = [["a", "b", *map(title, metrics), ""]]
    marks = dict.fromkeys(comparison.disagreements, "metrics disagree")
    marks |= dict.fromkeys(comparison.identical, "identical: no difference")
    for a, b in combinations(systems, 2):
        mark = marks.get((a, b), "")
        # Zero is not proof of the reverse, which may tie as well, so the leader comes first.
        if sum(comparison.poi[b, a].values()) > sum(comparison.poi[a, b].values()):
            a, b = b, a
        rows.append([a, b, *(f"{poi:.3f}" for poi in comparison.poi[a, b].values()), mark])
    if len(systems) > 1:
        caption = "Probability that a is better than b. Ties count for neither."
        yield Table(caption, rows if marks else [row[:-1] for row in rows], 2)


def notes(comparison: Comparison) -> Iterator[str]:
    counted = "a score of 0" if "qe" in comparison.metrics else "an empty translation"
    for name, count in comparison.failed.items():
        yield f"Failed in {name}: {count} of {comparison.sentences}, each counted as {counted}."
    if comparison.left_out:
        yield f"Left out: {comparison.left_out} on which every system failed."
    for metric, signature in comparison.signatures.items():
        yield f"{title(metric)}: {signature}"


def _markdown(rows: list[list[str]], names: int) -> None:
    rule = ["---"] * names + ["---:"] * (len(rows[0]) - names)
    for row in (rows[0], rule, *rows[1:]):
        print(f"| {' | '.join(row)} |")


def _latex(rows: list[list[str]], names: int) -> None:
    header, *body = (" & ".join(row) + r" \\" for row in rows)
    print(rf"\begin{{tabular}}{{{'l' * names}{'r' * (len(rows[0]) - names)}}}")
    print(r"\hline", header, r"\hline", *body, r"\hline", r"\end{tabular}", sep="\n")


# How each layout prints a table, and how it escapes text.
_LAYOUTS: dict[str, tuple[Callable[[list[list[str]], int], None], Callable[[str], str]]] = {
    "table": (lambda rows, _: print_table(rows, figures=False), str),
    "markdown": (_markdown, lambda text: _MARKDOWN.sub(r"\\\g<0>", text)),
    "latex": (_latex, lambda text: text.translate(_LATEX)),
}
