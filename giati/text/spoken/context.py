"""What the words around a number say of it, by the corpus's habits and the language's cues."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from giati.text.hours import form_of
from giati.text.spoken.cues import CLOCK, NO_CLOCK, Cues

REACH = 4  # words on each side
_TIME = re.compile(r"\d\d?:\d\d")
# The most that the corpus may say through the two words before, the one before and the one after.
_LIMITS = (3.0, 2.0, 1.0)

_Feature = tuple[int, tuple[str, ...]]


class Context(NamedTuple):
    before: tuple[str, ...]
    after: tuple[str, ...]

    @property
    def features(self) -> list[_Feature]:
        return list(enumerate([self.before[-2:], self.before[-1:], self.after[:1]]))


class Habits:
    """`occurrences` are the numbers of a corpus, as it writes them."""

    def __init__(self, cues: Cues, occurrences: Iterable[tuple[str, Context]]) -> None:
        self._cues = cues
        self._times, self._others, self._full_hours, self._bare_hours = (
            Counter[_Feature]() for _ in range(4)
        )
        for token, context in occurrences:
            features = context.features
            if form_of(token) == "H":  # which may be a time or not
                self._bare_hours.update(features)
            else:
                (self._times if _TIME.fullmatch(token) else self._others).update(features)
            if token.endswith(":00"):
                self._full_hours.update(features)

    def is_count(self, context: Context) -> bool:
        return not self._cues.units.isdisjoint(context.after[:1])

    def clock_odds(self, context: Context) -> float:
        """The log-odds that a time stands here."""
        odds = sum(self._cued(context)) if any(context) else 1.0
        for feature, limit in zip(context.features, _LIMITS, strict=True):
            if feature[1]:
                seen = math.log((self._times[feature] + 0.5) / (self._others[feature] + 0.5))
                odds += min(max(seen, -limit), limit)
        return odds

    def is_full_hour(self, context: Context) -> bool:
        """Whether `five` is `5:00` here. A bare `5` is never wrong, so both sides must agree."""
        pair, before, after = context.features
        cue_before, cue_after = self._cued(context)
        is_clock = max(cue_before, cue_after) >= CLOCK or (pair[1] and self._full_hours[pair])
        may_follow = not after[1] or cue_after > 0 or self._times[after]
        if min(cue_before, cue_after) < 0 or not (is_clock and may_follow):
            return False
        telling = [after] if cue_after >= CLOCK else []
        for feature in (*telling, pair, before):
            if lead := self._full_hours[feature] - self._bare_hours[feature]:
                return lead > 0
        return False

    def _cued(self, context: Context) -> tuple[float, float]:
        cues, (before, after) = self._cues, context
        while before and before[-1] in cues.fillers:
            before = before[:-1]
        left = cues.before.get(" ".join(before[-2:])) or cues.before.get("".join(before[-1:]), 0)
        right = cues.after.get(" ".join(after[:2])) or cues.after.get("".join(after[:1]), 0)
        return left, 2 * NO_CLOCK if self.is_count(context) else right
