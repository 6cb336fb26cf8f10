"""Decoding with FFmpeg: compressed sound, video, headerless files and pipes."""

import logging
from collections.abc import Iterator
from itertools import chain, groupby
from typing import Any, BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

from giati.audio.formats import HEADERLESS
from giati.base.errors import InputError

log = logging.getLogger(__name__)

# Each holds its own sound. Playlists (hls, dash, concat) would have FFmpeg open what they name.
_DEMUXERS = (
    "aac,ac3,aiff,amr,asf,au,avi,caf,eac3,flac,flv,ilbc,loas,matroska,mov,mp3,mpeg,mpegts,"
    "nistsphere,ogg,w64,wav,wv"
)
_MAX_LOST_SECONDS = 1


def decode(
    file: BinaryIO, suffix: str, ignore_length: bool = False
) -> Iterator[tuple[NDArray[np.float32], int]]:
    """Samples, a row for each channel, and their rate, which stays that of the first."""
    demuxer, options = HEADERLESS.get(suffix, (None, {}))
    options = options | {
        "format_whitelist": demuxer or _DEMUXERS,
        "protocol_whitelist": "none",
    }
    if ignore_length:
        options["ignore_length"] = "1"
    try:
        with av.open(file, "r", demuxer, container_options=options) as container:
            yield from _converted(_frames(container, file.name))
    except av.error.PatchWelcomeError as error:
        raise InputError("FFmpeg cannot read it; do joined parts differ in channels?") from error
    except (av.FFmpegError, UnicodeError) as error:
        raise InputError("damaged, or not audio") from error


def _frames(container: Any, name: str) -> Iterator[Any]:
    if not (tracks := container.streams.audio):
        raise InputError("it has no sound track")
    track = next((t for t in tracks if t.disposition & t.disposition.default), tracks[0])
    if len(tracks) > 1:
        number = tracks.index(track) + 1
        log.warning("%s: of its %d sound tracks, only track %d is used", name, len(tracks), number)
    if not track.codec_context:
        raise InputError("its sound is in an unknown codec")
    end, lost = 0, 0
    for packet in container.demux(track):
        end = max(end, (packet.pts or 0) + (packet.duration or 0))
        try:
            yield from packet.decode()
        except av.InvalidDataError:  # such as the tags between two files that were joined
            lost += packet.duration or 0
    if "mp4" in container.format.name:  # whose index tells the length, where others' is a guess
        lost += max((track.duration or 0) - end, 0)
    if (seconds := float(lost * track.time_base)) > _MAX_LOST_SECONDS:
        raise InputError(f"cut short or damaged: {seconds:.0f} seconds of its sound are missing")


def _converted(frames: Iterator[Any]) -> Iterator[tuple[NDArray[np.float32], int]]:
    """The parts of a joined file may differ in rate and channels."""
    rate = 0
    for _, part in groupby(frames, lambda x: (x.sample_rate, x.layout.name, x.format.name)):
        first = next(part)
        rate = rate or first.sample_rate
        # Interleaved, as PyAV mishandles frames of eight planes or more.
        resampler = av.AudioResampler("flt", rate=rate, frame_size=rate // 4)
        for frame in chain([first], part, [None]):
            if frame:
                frame.pts = None
            for each in resampler.resample(frame):
                yield np.asarray(each.to_ndarray(), np.float32).reshape(each.samples, -1).T, rate
    if not rate:
        raise InputError("damaged, or not audio")
