"""Times within a recording."""

import re

from giati.text.places import refusal
from giati.text.reading import PathLike

_TIME = re.compile(r"(?:(?:(\d+):)?(\d+):)?((?:\d+[.,]?\d*|\.\d+)(?:[eE][-+]?\d\d?)?)(?: ?s)?")


def seconds(written: object, path: PathLike, line: int) -> float:
    """From `83.5`, `83,5`, `1:23.5` or `00:01:23,500`."""
    if not (time := _TIME.fullmatch(str(written).strip())):
        raise refusal(path, line, f"{written!r} is no time; write seconds, or 0:01:23.5")
    hours, minutes, rest = (float(part.replace(",", ".")) for part in time.groups("0"))
    return 3600 * hours + 60 * minutes + rest
