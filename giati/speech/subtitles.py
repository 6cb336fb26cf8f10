"""Timed translations as SRT or WebVTT."""

import heapq
import html
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from giati.base.errors import InputError
from giati.speech.captions import captions, in_proportion, lay_out, words_of
from giati.speech.showing import shown

FORMS = ("srt", "vtt")
# Times are in milliseconds, and speeds in characters a second.
SHORTEST, LONGEST, MAX_DELAY = 1000, 7000, 5000
EASY_SPEED, TOP_SPEED = 17, 20

# SRT has no escapes, so an invisible word joiner breaks up whatever a player would obey:
# tags, backslash codes, entities, arrows, time stamps and a line that looks like a cue's number.
_SRT_MARKUP = re.compile(r"[<\\]|&(?=#?\w+;)|--(?=>)|(?<=\d:\d\d):|(?<=\d:\d):|\n(?=\d+$)")
_WORD_JOINER = "\u2060"
# Players hide whatever is in braces, joiner or not.
_WIDE_BRACES = str.maketrans("{}", "｛｝")


class Turn(NamedTuple):
    """An utterance's seconds, its translation, and the words as heard."""

    start: float
    end: float
    text: str
    source: str = ""
    channel: int | None = None


class Cue(NamedTuple):
    """`above` are lines in another language, which a viewer reads instead and not as well."""

    start: int
    end: int
    lines: list[str]
    above: tuple[str, ...] = ()

    def reading_time(self, speed: int) -> int:
        return max(SHORTEST, math.ceil(1000 * len(" ".join(self.lines)) / speed))


def subtitles(turns: Iterable[Turn], form: str, show: str = "target") -> Iterator[str]:
    """A file's text in chunks, from turns in the order of their starts.

    A cue comes out once the next is known, since that decides how long it may stay.
    """
    if form not in FORMS:
        raise InputError(f"{form}: no such subtitle format; choose {' or '.join(FORMS)}")
    if form == "vtt":
        yield "WEBVTT\n\n"
    for number, cue in enumerate(_cues(iter(turns), show), 1):
        text = "\n".join([*cue.above, *cue.lines])
        if form == "vtt":
            yield f"{_times(cue, '.')}\n{html.escape(text, quote=False)}\n\n"
        else:
            text = _SRT_MARKUP.sub(rf"\g<0>{_WORD_JOINER}", text).translate(_WIDE_BRACES)
            yield f"{number}\n{_times(cue, ',')}\n{text}\n\n"


def _cues(turns: Iterator[Turn], show: str) -> Iterator[Cue]:
    """In a call, each speaker's cues are timed apart and bear their channel's number."""
    if (first := next(turns, None)) is None:
        return iter(())
    if first.channel is None:
        return _scheduled(_as_spoken(chain([first], turns), show))
    speakers: dict[int | None, list[Turn]] = {}
    for turn in chain([first], turns):
        speakers.setdefault(turn.channel, []).append(turn)
    return heapq.merge(
        *(
            _labelled(_scheduled(_as_spoken(own, show)), f"[{channel}] " * (len(speakers) > 1))
            for channel, own in speakers.items()
        )
    )


def _labelled(cues: Iterator[Cue], label: str) -> Iterator[Cue]:
    for cue in cues:
        first, *rest = *cue.above, *cue.lines
        yield Cue(cue.start, cue.end, [label + first, *rest])


def _as_spoken(turns: Iterable[Turn], show: str) -> Iterator[Cue]:
    """An utterance's captions share its time by their lengths."""
    for start, end, text, source, _ in turns:
        *upper, lower = map(words_of, shown(source, text, show))
        parts = captions(lower) or [[]] * any(upper)
        sizes = [sum(map(len, lines)) or 1 for lines in parts]
        now, pace = 1000 * max(start, 0), 1000 * max(end - start, 0) / (sum(sizes) or 1)
        aboves = in_proportion([*chain(*upper)], sizes)
        for lines, size, above in zip(parts, sizes, aboves, strict=True):
            yield Cue(round(now), round(now := now + pace * size), lines, above)


def _scheduled(spoken: Iterator[Cue]) -> Iterator[Cue]:
    if (cue := next(spoken, None)) is None:
        return
    for following in spoken:
        # Words that are due before this cue can leave join it, if there is room.
        if following.start < cue.start + SHORTEST and (lines := _together(cue, following)):
            cue = Cue(cue.start, following.end, lines)
            continue
        end = _end(cue, following.start)
        yield cue._replace(end=end)
        cue = following._replace(start=max(following.start, end))
    yield cue._replace(end=_easy_end(cue))


def _together(first: Cue, second: Cue) -> list[str]:
    if first.above or second.above:
        return []
    return lay_out(" ".join(first.lines + second.lines).split())[1]


def _easy_end(cue: Cue) -> int:
    return min(max(cue.end, cue.start + cue.reading_time(EASY_SPEED)), cue.start + LONGEST)


def _end(cue: Cue, next_due: int) -> int:
    """Use the silence; failing that, read faster; then delay the next cue; then cut this short."""
    hurried = min(cue.start + cue.reading_time(TOP_SPEED), next_due + MAX_DELAY)
    return max(min(_easy_end(cue), next_due), hurried, cue.start + 1)


def _times(cue: Cue, mark: str) -> str:
    return " --> ".join(
        f"{at // 3_600_000:02}:{at // 60_000 % 60:02}:{at // 1000 % 60:02}{mark}{at % 1000:03}"
        for at in (cue.start, cue.end)
    )
