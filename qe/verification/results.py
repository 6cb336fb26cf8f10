"""The result of one case over one channel, and what many add up to."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

import numpy as np

from qe.metrics import tokenise
from qe.metrics.metric import Segment, Setting
from qe.metrics.sacre import bleu
from qe.verification.suite import Case

BLEU_ORDER = 4

Cause = Literal["recognition", "translation", "channel", "unknown", "system", "recording"]


@dataclass(frozen=True)
class Result:
    """`cause` is None for a pass. `distance` counts the words to edit to reach `closest`.

    With an `error` there was no translation to judge. `seconds` is how long the system took.
    """

    case: Case
    channel: str
    cause: Cause | None
    text: str = ""
    closest: str = ""
    distance: int = 0
    transcript: str | None = None
    error: str | None = None
    seconds: float = 0.0
    bit_exact: bool | None = None
    pesq: float | None = None

    @property
    def passed(self) -> bool:
        return self.cause is None


@dataclass(frozen=True)
class Summary:
    """Rates are percentages. `bit_exact` and `pesq` are over the results that have them."""

    total: int
    passed: int
    bleu: float | None
    causes: Counter[Cause]
    bit_exact: float | None
    pesq: float | None

    @property
    def pass_rate(self) -> float:
        return 100 * self.passed / self.total


def by_channel(results: Iterable[Result]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.channel, []).append(result)
    return groups


def summarise(results: Iterable[Result]) -> dict[str, Summary]:
    """A summary for each channel."""
    return {channel: _summary(group) for channel, group in by_channel(results).items()}


def passes(results: Sequence[Result], min_pass_rate: float = 100) -> bool:
    """Whether there was no error, and every channel reached `min_pass_rate` per cent."""
    rates = (each.pass_rate for each in summarise(results).values())
    return not any(each.error for each in results) and min(rates) >= min_pass_rate


def _summary(results: list[Result]) -> Summary:
    exact = [100 * each.bit_exact for each in results if each.bit_exact is not None]
    pesq = [each.pesq for each in results if each.pesq is not None]
    return Summary(
        len(results),
        sum(each.passed for each in results),
        _bleu(results),
        Counter(each.cause for each in results if each.cause),
        fmean(exact) if exact else None,
        fmean(pesq) if pesq else None,
    )


def _bleu(results: list[Result]) -> float | None:
    """None for a suite of short phrases, where right answers too would score 0."""
    shortest = (min(len(tokenise(r.text)) for r in each.case.accepted) for each in results)
    if max(shortest) < BLEU_ORDER:
        return None
    most = max(len(each.case.accepted) for each in results)
    segments = []
    for each in results:
        texts = [each.text, *(reference.text for reference in each.case.accepted)]
        text, *accepted = (unicodedata.normalize("NFC", text) for text in texts)
        # To repeat a reference changes nothing, and gives each case as many.
        segments.append(Segment(text, tuple((accepted * most)[:most])))
    metric = bleu(Setting([each.references for each in segments], lowercase=True))
    return metric.score(np.sum(metric.statistics(segments), axis=0).tolist())
