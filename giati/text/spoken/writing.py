"""Writing spoken numbers in digits: as a count, a time, a year or a string, by their context."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from giati.text.hours import form_of
from giati.text.spoken.amounts import MINUS, Style
from giati.text.spoken.basque_numbers import declined_words
from giati.text.spoken.cardinals import Cardinals
from giati.text.spoken.clock import times_of
from giati.text.spoken.context import REACH, Context, Habits
from giati.text.spoken.cues import CUES, NO_CUES
from giati.text.spoken.digit_strings import in_groups, in_hundreds, is_repeat
from giati.text.spoken.numbers import MAX_WORDS, Numbers, Words, counts_of, is_numeric

_LONGEST_TIME = 7  # words


class Written(NamedTuple):
    """`words[start:end]` may be written as `text`."""

    start: int
    end: int
    text: str


class NumberWriter:
    def __init__(
        self, language: Cardinals, known: Sequence[str], occurrences: Iterable[tuple[str, Context]]
    ) -> None:
        self._language, self._cues = language, CUES.get(language.lang, NO_CUES)
        self._habits, self._style = Habits(self._cues, occurrences), Style(language, known)
        self._declined = declined_words() if language.lang == "eu" else {}
        ranges = [token for token in known if "-" in token[1:] or "/" in token]
        self._ranges = Numbers(language.lang, ranges)

    def write(self, words: Sequence[str]) -> Iterator[Written]:
        """One way for each span that can be a number. Spans may overlap."""
        bare = [self._declined.get(word, (word, ""))[0] for word in words]
        numeric = [is_numeric(self._language, x) or is_repeat(self._language, x) for x in bare]
        for start in range(len(words)):
            if not any(numeric[start : start + _LONGEST_TIME]):
                continue
            run = len(list(takewhile(bool, numeric[start : start + MAX_WORDS])))
            for end in range(start + 1, min(start + max(run, _LONGEST_TIME), len(words)) + 1):
                yield from self._span(words, start, end, end <= start + run)
        for start, end, token in self._ranges.readings(words) if self._ranges.known else ():
            if token in self._ranges.known and not all(numeric[start:end]):
                yield Written(start, end, token)

    def _span(self, words: Sequence[str], start: int, end: int, is_run: bool) -> Iterator[Written]:
        last, ending = self._declined.get(words[end - 1], (words[end - 1], ""))
        said = (*words[start : end - 1], last)
        if ending and said == ("bat",):  # the article
            return
        after = (ending,) if ending else tuple(words[end : end + REACH])
        context = Context(tuple(words[max(start - REACH, 0) : start]), after)
        if time := self._time(said, context):
            yield Written(start, end, time + ending)
        elif not is_run:
            return
        elif count := self._count(said):
            if form_of(count) and self._habits.is_full_hour(context):
                count += ":00"
            yield from self._amounts(words, Written(start, end, count + ending))
        elif not self._habits.is_count(context) and (digits := in_groups(self._language, said)):
            yield Written(start, end, digits + ending)

    def _time(self, said: Words, context: Context) -> str | None:
        time = times_of(self._language).get(said) if len(said) > 1 else None
        if not time or self._count(said):  # `twenty one` is no time
            return None
        return time.token if time.log_odds + self._habits.clock_odds(context) > 0 else None

    def _count(self, said: Words) -> str | None:
        counts = counts_of(self._language, said)
        return self._style.count(counts[0]) if counts else in_hundreds(self._language, said)

    def _amounts(self, words: Sequence[str], count: Written) -> Iterator[Written]:
        """The count, and the same with the currency and the minus that are said beside it."""
        start, end, text = count
        ways = [count]
        if layout := self._style.currencies.get("".join(words[end : end + 1])):
            ways.append(Written(start, end + 1, layout.format(text)))
        yield from ways
        if self._style.minus and start and words[start - 1] == MINUS.get(self._language.lang):
            before = words[start - 2] if start > 1 else ""
            if before not in self._cues.no_minus and not self._count((before,)):
                yield from (Written(start - 1, x.end, self._style.minus + x.text) for x in ways)
