"""The metrics by name."""

from collections.abc import Callable, Iterable

from giati import InputError
from qe.metrics import error_rates, sacre
from qe.metrics.meteor import meteor
from qe.metrics.metric import Metric, Setting
from qe.metrics.nist import nist

METRICS: dict[str, Callable[[Setting], Metric]] = {
    "bleu": sacre.bleu,
    "chrf": sacre.chrf,
    "ter": sacre.ter,
    "nist": nist,
    "wer": error_rates.wer,
    "per": error_rates.per,
    "ser": error_rates.ser,
    "meteor": meteor,
}
ERROR_RATES = frozenset({"ter", "wer", "per", "ser"})


def metric_names(asked: Iterable[str] | None) -> list[str]:
    """In lower case and each once; all of them if none is asked for."""
    names = list(dict.fromkeys(name.lower() for name in asked or METRICS))
    for name in names:
        if name not in METRICS:
            raise InputError(f"no metric {name!r}; choose from {', '.join(METRICS)}")
    return names


def title(name: str) -> str:
    return "chrF" if name == "chrf" else name.upper()
