"""Format placeholders, empty tags, URLs, addresses and paths: text that is never translated."""

import re
from collections import Counter
from itertools import count

# Few conversions may follow a width, as Basque writes percentages such as `%50ean`.
_PRINTF = r"""%(?:(?P<argument>\d+)\$)?(?P<conversion>
    [-+#0']*(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh?|ll?|[jztL])?[cdfgiopsuxX])"""
_PLACEHOLDER = re.compile(
    rf"""%% | {_PRINTF}
    | %\(\w+\)[-+#0.\d]*[a-z] | %[-_]?[A-Za-z]
    | \$\{{\w+\}} | \{{(?P<field>\w*)(?P<format>[:!][^{{}}\s]*)?\}}
    | <\w[^<>]*/>
    | (?:\b[a-z]+://|\bwww\.)[^\s<>"«»“”]*[\w/]
    | \b[\w.+-]+@[\w-]+(?:\.[\w-]+)+
    | (?<![\w/<>)\]}}])(?:~|\.\.?)?(?:/\.?\w(?:[\w.-]*\w)?)+
    | \b[A-Z]:(?:\\\w(?:[\w.-]*\w)?)+""",
    re.VERBOSE,
)


def placeholders(text: str) -> Counter[str]:
    """Unnumbered ones get their numbers, so `%s %d` equals `%2$d %1$s` but not `%d %s`."""
    arguments, fields = count(1), count(0)

    def numbered(match: re.Match[str]) -> str:
        if match["conversion"]:
            return f"%{match['argument'] or next(arguments)}${match['conversion']}"
        if match["field"] is not None:
            return f"{{{match['field'] or next(fields)}{match['format'] or ''}}}"
        return match[0]

    return Counter(map(numbered, _PLACEHOLDER.finditer(text)))


def without_placeholders(text: str) -> str:
    return _PLACEHOLDER.sub("□", text)


def breaks_placeholders(source: str, translation: str) -> bool:
    return placeholders(source) != placeholders(translation)
