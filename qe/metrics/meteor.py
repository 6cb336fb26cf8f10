"""METEOR (Banerjee and Lavie, 2005), with exact and stem matches: the mean over sentences."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence

import Stemmer

from giati.support import normal_tag
from qe.metrics.error_rates import tokenised
from qe.metrics.metric import Metric, Segment, Setting, percentage
from qe.metrics.words import Words

Stage = Callable[[Words], Words]

_RECALL_WEIGHT, _PENALTY_POWER, _MOST_PENALTY = 0.9, 3, 0.5

_log = logging.getLogger(__name__)


def meteor(setting: Setting) -> Metric:
    """Always in lower case. Without a stemmer for the language, only exact matches count."""
    stages: list[Stage] = [list]
    stems = "none"
    if setting.lang:
        code = normal_tag(setting.lang).partition("-")[0]
        try:
            stages.append(Stemmer.Stemmer(code).stemWords)
            stems = code
        except (KeyError, UnicodeError):
            _log.warning("No stemmer for %r: METEOR counts exact matches only.", setting.lang)

    def statistics(segments: Sequence[Segment]) -> list[tuple[float, int]]:
        return [
            (max(_score(words, each, stages) for each in references), 1)
            for words, references in tokenised(segments, lowercase=True)
        ]

    signature = setting._replace(lowercase=True).signature(f"stem:{stems}")
    return Metric(statistics, percentage, signature)


def _score(words: Words, reference: Words, stages: list[Stage]) -> float:
    if not (links := _align(words, reference, stages)):
        return 0.0
    mean = len(links) / (_RECALL_WEIGHT * len(reference) + (1 - _RECALL_WEIGHT) * len(words))
    chunks = sum(links.get(at - 1) != to - 1 for at, to in links.items())
    return mean * (1 - _MOST_PENALTY * (chunks / len(links)) ** _PENALTY_POWER)


def _align(words: Words, reference: Words, stages: list[Stage]) -> dict[int, int]:
    """Each stage links what is still free, from the end of the sentence, as NLTK's does."""
    links: dict[int, int] = {}
    for forms in stages:
        taken, free = set(links.values()), defaultdict(list)
        for to, form in enumerate(forms(reference)):
            if to not in taken:
                free[form].append(to)
        for at, form in reversed(list(enumerate(forms(words)))):
            if at not in links and free[form]:
                links[at] = free[form].pop()
    return links
