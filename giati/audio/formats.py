"""Which audio is taken. It imports nothing heavy, so that `--help` can state these limits."""

_LINEAR_RATES = {"": 8000, "44": 44_100} | {str(k): 1000 * k for k in (12, 16, 24, 32, 48, 96, 192)}
_TELEPHONE = {"sample_rate": "8000"}
# Asterisk's files have no header, so their ending names FFmpeg's demuxer and its options.
HEADERLESS: dict[str, tuple[str, dict[str, str]]] = {
    ".gsm": ("gsm", {}),
    ".g722": ("g722", {}),
    ".g723": ("g723_1", {}),
    ".g729": ("g729", {}),
    **{f".g726-{8 * bits}": ("g726le", {"code_size": str(bits)}) for bits in (2, 3, 4, 5)},
    **dict.fromkeys([".ulaw", ".ul", ".ulw", ".mu"], ("mulaw", _TELEPHONE)),
    **dict.fromkeys([".alaw", ".al", ".alw"], ("alaw", _TELEPHONE)),
    **{f".sln{k}": ("s16le", {"sample_rate": str(rate)}) for k, rate in _LINEAR_RATES.items()},
}
_SOUND = "wav wav49 w64 rf64 flac ogg oga opus spx mp3 mp2 aiff aif aifc au sph caf wv"
_PHONES = "m4a m4b aac amr awb 3ga weba mka wma ac3"
_VIDEO = "mp4 m4v mov 3gp 3g2 webm mkv avi wmv asf flv ogv mpg mpeg ts mts m2ts"
AUDIO_SUFFIXES = {*HEADERLESS, *(f".{x}" for x in f"{_SOUND} {_PHONES} {_VIDEO}".split())}
MIN_RATE, MAX_RATE = 4_000, 384_000
MAX_HOURS = 3
MAX_CHANNELS = 32
