"""Limits on the order in which the input is read: walls and zones, much as in Moses.

An edge waits until all before its `wall` is translated, and also the token that ends at `after`.
One that `is_final` waits for everything before it. A `zone` is finished once it is begun, and no
phrase crosses its bounds. A monotone search keeps all of these by itself.
"""

import numpy as np

from giati.base.kernel import Record, Records, inner
from giati.decoding.search.hypothesis import is_covered

# A zone that `is_marked` is read from its first token to its last, which are brackets or quotes.
# `has_wall` and `after` say what its edges will wait for outside it. Zone 0 is the whole input.
ZONE = np.dtype(
    [
        ("start", np.int32),
        ("end", np.int32),
        ("parent", np.int32),
        ("after", np.int32),
        ("is_marked", np.bool_),
        ("has_wall", np.bool_),
    ]
)
NO_ZONES = np.zeros(1, ZONE)


@inner
def open_zone(zones: Records, hypothesis: Record, last_zone: int) -> int:
    """The innermost zone that is begun but not finished, from that of the last phrase."""
    zone = last_zone
    while zone and is_covered(hypothesis, zones[zone].start, zones[zone].end):
        zone = zones[zone].parent
    return zone


@inner
def may_read(zones: Records, hypothesis: Record, span: Record, current: int, horizon: int) -> bool:
    """Whether `span` may come next while zone `current` is open. No step leads to a dead end."""
    if span.wall > hypothesis.gap or not _is_past(hypothesis, span.after):
        return False
    zone = span.zone
    while zone != current:
        if not zone or not _may_enter(zones[zone], hypothesis, span, horizon):
            return False
        zone = zones[zone].parent
    zone = span.zone
    while zone and zones[zone].end == span.end:
        if zones[zone].is_marked and not is_covered(hypothesis, zones[zone].start, span.start):
            return False
        zone = zones[zone].parent
    return True


@inner
def _may_enter(zone: Record, hypothesis: Record, span: Record, horizon: int) -> bool:
    if zone.is_marked and span.start != zone.start:
        return False
    if zone.start == hypothesis.gap:
        return True
    return zone.end <= horizon and not zone.has_wall and _is_past(hypothesis, zone.after)


@inner
def _is_past(hypothesis: Record, node: int) -> bool:
    return node <= hypothesis.gap or is_covered(hypothesis, node - 1, node)
