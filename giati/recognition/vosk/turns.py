"""Hearing each channel of a recording by itself, and giving the turns in the order of time."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from operator import attrgetter

from giati.audio.sound import Audio
from giati.recognition.vosk.band import BandListener
from giati.recognition.vosk.listener import Listener, Utterance

_LONGEST_WAIT_SECONDS = 40  # an utterance ends within 20 s, and is reported a little later


def turns(
    blocks: Iterable[Mapping[int | None, Audio]], start: Callable[[Audio], Listener]
) -> Iterator[Utterance]:
    """`blocks` are successive stretches by channel. `start` is as for `BandListener`."""
    listeners: dict[int | None, BandListener] = {}
    waiting: list[Utterance] = []
    now = 0.0
    with ExitStack() as stack:
        for block in blocks:
            for channel in listeners.keys() - block.keys():
                waiting += listeners.pop(channel).finish()
            for channel, audio in block.items():
                if channel not in listeners:
                    listener = BandListener(start, audio.rate, channel, now)
                    listeners[channel] = stack.enter_context(listener)
                waiting += listeners[channel].feed(audio)
            now += audio.seconds
            waiting.sort(key=attrgetter("start"))
            # Another channel may yet end an utterance that began earlier.
            settled = now - _LONGEST_WAIT_SECONDS * (len(listeners) > 1)
            while waiting and waiting[0].start <= settled:
                yield waiting.pop(0)
        waiting += [each for listener in listeners.values() for each in listener.finish()]
        yield from sorted(waiting, key=attrgetter("start"))
