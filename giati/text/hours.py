"""A corpus's convention for whole hours, where one side writes `5 pm` and the other `5:00`.

In training, the target gets the source's numeral and a `REWRITE` token. So the hour is copied like
any number, and phrases learn where it takes its other form.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from giati.text.tokens import GLUE

REWRITE = GLUE + ":hh"

_HOUR = re.compile(r"(?:[1-9]|1\d|2[0-4])(:00)?")
_LEAST_CASES = 20


def form_of(token: str) -> str | None:
    """`H` or `H:00`, if the token could be a whole hour."""
    return "H" + (hour[1] or "") if (hour := _HOUR.fullmatch(token)) else None


def other_form(hour: str) -> str:
    return hour.removesuffix(":00") if hour.endswith(":00") else hour + ":00"


def rewritten_form(sources: Sequence[list[str]], targets: Sequence[list[str]]) -> str | None:
    """The source's form, if the corpus often translates it by the other."""
    pairs = zip(sources, targets, strict=True)
    forms = Counter(form_of(hour) for pair in pairs for hour in _rewritten(*pair))
    return next((form for form, count in forms.most_common(1) if count >= _LEAST_CASES), None)


def mark_rewrites(source: list[str], target: list[str], form: str | None) -> list[str]:
    """The target's tokens, with each hour that it rewrites as the source's and `REWRITE`."""
    hours = {other_form(hour): hour for hour in _rewritten(source, target) if form_of(hour) == form}
    if not hours:
        return target
    return [new for old in target for new in ([hours[old], REWRITE] if old in hours else [old])]


def _rewritten(source: list[str], target: list[str]) -> Iterator[str]:
    for token in source:
        is_lost = token[0].isdigit() and form_of(token) and token not in target
        if is_lost and other_form(token) in target and other_form(token) not in source:
            yield token
