"""Each system's mean and two sigma, a panel a metric."""

from collections.abc import Sequence
from math import ceil

from matplotlib.figure import Figure

from giati import InputError
from qe.comparison.result import Comparison
from qe.metrics.catalogue import ERROR_RATES, title

_PANELS_ACROSS = 4


def interval_figure(comparison: Comparison, metrics: Sequence[str] | None = None) -> Figure:
    metrics = [name.lower() for name in metrics or comparison.metrics]
    if unknown := [name for name in metrics if name not in comparison.metrics]:
        raise InputError(f"the comparison has no metric {unknown[0]!r}")
    systems = comparison.systems
    down = ceil(len(metrics) / _PANELS_ACROSS)
    across = ceil(len(metrics) / down)
    width = 0.8 + 0.08 * max(map(len, systems)) + 2.4 * across
    figure = Figure(figsize=(width, 0.3 + down * (0.8 + 0.3 * len(systems))), layout="constrained")
    panels = list(figure.subplots(down, across, sharey=True, squeeze=False).flat)
    for axes, metric in zip(panels, metrics, strict=False):
        for row, scores in enumerate(systems.values()):
            _, mean, two_sigma = scores[metric]
            axes.errorbar(mean, row, xerr=two_sigma, fmt="o", capsize=3)
        better = "lower" if metric in ERROR_RATES else "higher"
        axes.set_title(f"{title(metric)} ({better} is better)", fontsize="medium")
        axes.set_yticks(range(len(systems)), list(systems), parse_math=False)
        axes.set_ylim(len(systems) - 0.5, -0.5)
        axes.grid(axis="x", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    for axes in panels[len(metrics) :]:
        axes.remove()
    figure.supxlabel(f"mean ± 2σ over {comparison.samples:,} bootstrap sets", fontsize="small")
    return figure
