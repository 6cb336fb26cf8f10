"""What a translation must carry over untouched: quantities, addresses, placeholders and tags."""

import re

import regex

NUMERAL = r"\d++(?:[.,:/-]\d++)*+"
_CURRENCY = r"\p{Sc}"
# Groups of thousands, and telephone numbers.
_SPACED_NUMERAL = (
    r"(?:\+\d{1,3}+(?: \d{1,4}+){1,6}|(?:\d{1,4}+|\(\d{2,4}\))(?: \d{2,4}+){1,6})"
    r"(?![:/])(?:[.,-]\d++)*+"
)
_SIGNED = rf"[-+−–±]?(?:{_SPACED_NUMERAL}|{NUMERAL})"
QUANTITY = rf"(?:[-+−]?{_CURRENCY} ?{_SIGNED}|{_SIGNED}(?: ?{_CURRENCY}(?![\w{{]| \d))?)"

# An attribute needs its value, or `a <b and c> d` would hold a tag.
_ATTRIBUTE = r""" [\w:.-]{1,40}+=(?:"[^"]{0,2000}+"|'[^']{0,2000}+'|[^\s<>"']{1,2000}+)"""
TAG = rf"</?\w[\w:.-]{{0,40}}+(?:{_ATTRIBUTE}(?:{_ATTRIBUTE}| [\w-]{{1,40}}+){{0,30}}+)? ?/?>"

_FORMAT = r"[-+#0']{0,3}(?:\d{1,3}|\*(?:\d\$)?)?(?:\.(?:\d{1,3}|\*))?(?:hh?|ll?|[Lqjzt])?[a-zA-Z@]"
# These take their arguments by position, so they must keep their order.
_UNNUMBERED = rf"%{_FORMAT}|\{{(?:[:!][^\s{{}}]{{0,20}})?\}}"
PLACEHOLDER = (
    rf"%[A-Z_]{{2,40}}%?|%%|%(?:\d{{1,2}}\$|\(\w{{1,40}}\)){_FORMAT}|{_UNNUMBERED}|%\d(?!\d)"
    r"|\{\{[^{}]{0,80}\}\}|\{%[^{}]{0,80}%\}|[$%#]?\{[^\s{}]{1,80}\}"
    r"|\$\(\w{1,40}\)|\$[A-Za-z_]\w{0,40}"
)
_ADDRESS = (
    r"(?:[a-zA-Z][a-z+]{1,15}://|www\.|mailto:)\S+|[\w.+-]{1,64}@[\w-]+\.\S+"
    r"|(?:~|\.\.?)?/[^\s/]\S*|(?:[A-Za-z]:|\\)\\\S*|[\w./\\-]*\w\w\.[a-z][a-z\d]{1,3}(?:/\S*)?"
)

# The only things that hold spaces and yet are one word.
SPACED = rf"{TAG}|\{{[{{%][^{{}}]{{0,80}}[%}}]\}}|(?<![\w.,:/%$])(?:\d\d? : \d\d(?!\d)|{QUANTITY})"

_IS_QUANTITY, _IS_TAG, _IS_ADDRESS = map(regex.compile, (QUANTITY, TAG, _ADDRESS))
_HAS_PLACEHOLDER = regex.compile(f"{PLACEHOLDER}|{TAG}")
_HAS_UNNUMBERED = regex.compile(f"{_UNNUMBERED}|{TAG}")
_MAY_BE_PROTECTED = re.compile(r"[\d%{$<@:/\\]|\.\w")
_ENDS_IN_VARIABLE = regex.compile(r"(?:\$\w+|%[A-Z_]{2,})$")


def is_quantity(token: str) -> bool:
    """Whether it is a number, time or date, perhaps with a sign or a currency."""
    return _IS_QUANTITY.fullmatch(token) is not None


def is_tag(token: str) -> bool:
    return _IS_TAG.fullmatch(token) is not None


def is_address(token: str) -> bool:
    """Whether it is a URL, an e-mail address, a path or a file's name."""
    return _IS_ADDRESS.fullmatch(token) is not None


def is_protected(token: str) -> bool:
    """Whether it is always copied, whatever the corpus did with it."""
    if token.isalpha() or not _MAY_BE_PROTECTED.search(token):
        return False
    return is_quantity(token) or is_address(token) or _HAS_PLACEHOLDER.search(token) is not None


def keeps_order(token: str) -> bool:
    return _HAS_UNNUMBERED.search(token) is not None


def stands_apart(token: str) -> bool:
    """Whether letters written against it would be taken for a part of it."""
    if is_quantity(token):
        return False
    return is_address(token) or _ENDS_IN_VARIABLE.search(token) is not None
