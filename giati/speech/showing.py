"""Which language a row or a subtitle shows: the one spoken, its translation, or both."""

from giati.base.errors import InputError

SHOWN = ("target", "source", "both")


def shown(source: str, target: str, show: str) -> tuple[str, ...]:
    """One text or two, the source first."""
    check_shown(show)
    return {"target": (target,), "source": (source,), "both": (source, target)}[show]


def check_shown(show: str) -> None:
    if show not in SHOWN:
        raise InputError(f"`show=` is target, source or both, not {show!r}")


def row(source: str, target: str, show: str) -> str:
    """A tab parts the languages, so any in the source becomes a space."""
    return "\t".join(shown(source.replace("\t", " "), target, show))
