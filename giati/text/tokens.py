"""Cutting text into tokens, and joining tokens into text.

A token carries `GLUE` on each side where it touches its neighbour, so joining needs no rules.
Commas, brackets and the like always carry it, so text that was already tokenised reads the same.
In a script that is written without spaces, each character is a token.
"""

import re
import unicodedata
from collections.abc import Iterable

import regex

from giati.text.protected import NUMERAL, PLACEHOLDER, QUANTITY, SPACED, TAG, is_address

# White space to `str.split`, so no user's word can hold it.
GLUE = "\x1f"

_TERMINALS = ".?!。？！।॥؟۔։።។။"
_WIDE_OPENERS, _WIDE_CLOSERS = "（「『【《〈", "）」』】》〉，、；：。？！"
_OPENERS = "¿¡([{«“‘„‚‹" + _WIDE_OPENERS
_CLOSERS = ",;:…)]}»”’›%،؛" + _TERMINALS + _WIDE_CLOSERS
_QUOTES = "'\"`"
_TURNED = "«»“‘‹›"  # German opens or closes with these where English would not

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_WIDE = f"[{_WIDE_OPENERS}{_WIDE_CLOSERS}]"
_UNSPACED_CHARACTER = regex.compile(rf"({_UNSPACED}\p{{M}}*+|{_WIDE})")
_NEEDLESS_SPACE = regex.compile(
    rf"(?<={_UNSPACED}|{_WIDE}) (?={_UNSPACED}|{_WIDE}|\d)|(?<=\d) (?={_UNSPACED})"
    rf"|(?<={_WIDE}) | (?={_WIDE})"
)
_BEYOND_ALPHABETS = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3000-\U0003ffff]")

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_MAY_SPAN_SPACES = re.compile(r"[\d<{]")
_WORD = regex.compile(rf"(?:{SPACED}|\S)+")
_SPACED_TIME = re.compile(r"(?<=\d) : (?=\d)")
_LETTERS = r"[\p{L}\p{M}]++(?:['’][\p{L}\p{M}]++)*+"
_UNBROKEN = rf"{PLACEHOLDER}|`[^`]{{1,80}}`"
# Bounded repeats keep matching linear however odd the word.
_EDGES = regex.compile(
    rf"((?:(?!{_UNBROKEN}|\(\d+\) )[{regex.escape(_OPENERS + _QUOTES + '»›')}]){{0,8}}+)"
    rf"((?:{_UNBROKEN}|\([^()]{{0,40}}\)|\[[^][]{{0,40}}\]|&#?\w{{1,10}};|(?:\p{{L}}\.){{2,6}}|.)*?)"
    rf"((?!%%)[{regex.escape(_CLOSERS + _QUOTES + _TURNED)}]{{0,8}})"
)
_COMPOUND = regex.compile(
    rf"(?:(^{QUANTITY}|{NUMERAL})({_LETTERS})?|({_LETTERS}))(?:([-/])(?!$)|$)"
)
_INFLECTED_PLACEHOLDER = regex.compile(rf"((?>{PLACEHOLDER}))(-?{_LETTERS})")
# Basque's `%15eko`, which is no `%15d`.
_LEADING_PERCENT = regex.compile(rf"(?!(?:{PLACEHOLDER})(?![\p{{L}}\d.,]))%(?=\d\d|\d[.,]\d)")
_TAGS = regex.compile(f"({TAG})")
# As in H<sub>2</sub>O, <u>F</u>ile or List<String>, or with nothing between them.
_TAGS_WITHIN_WORD = regex.compile(
    r"\w<\w+>\w{1,2}</|>\w{1,2}</\w+>\w|^<(\w+)[^<>]*></\1>$|\w<(?!br)\w+>$"
)
_WORDLIKE = re.compile(r"[^\W_]")
_WHOLE_NUMBER = regex.compile(NUMERAL)


def split_words(line: str) -> list[str]:
    """What stands between the spaces of a line. `25 000`, `5 : 30` or a tag counts as one word."""
    if not line.isascii():
        line = unicodedata.normalize("NFC", _INVISIBLE.sub("", line))
    words = line.split()
    return _WORD.findall(" ".join(words)) if _MAY_SPAN_SPACES.search(line) else words


def split_word(word: str) -> list[str]:
    """The tokens of one word: opening marks, its core in pieces, closing marks."""
    if len(word) == 1 and not word.isalpha():
        return [word + GLUE if word in _OPENERS else GLUE + word if word in _CLOSERS else word]
    if word.isalpha() and not is_unspaced(word):
        return [word]
    if word[-1] in ",.:;?!" and word[:-1].isalpha() and not is_unspaced(word):  # for speed
        return [word[:-1], GLUE + word[-1]]
    edges = _EDGES.fullmatch(_SPACED_TIME.sub(":", word))
    assert edges, "the core matches anything"
    opening, core, closing = edges.groups()
    marks = re.findall(r"\.+|.", closing)
    return [mark + GLUE for mark in opening] + _split_core(core) + [GLUE + mark for mark in marks]


def _split_core(core: str) -> list[str]:
    if all(map(str.isalpha, parts := core.split("-"))) and not is_unspaced(core):  # for speed
        return [token for part in parts for token in (GLUE + "-" + GLUE, part)][1:]
    if len(parts := _TAGS.split(core)) > 1 and not _TAGS_WITHIN_WORD.search(core):
        return _around_tags(parts)
    if is_unspaced(core) and not (is_address(core) and core[0].isascii()):
        parts = _UNSPACED_CHARACTER.split(core)
        if len(parts := list(filter(None, parts))) > 1:
            return [token for part in parts for token in split_word(part)]
    if _LEADING_PERCENT.match(core):
        return [GLUE + "%", *_pieces(core[1:])]
    if inflected := _INFLECTED_PLACEHOLDER.fullmatch(core):
        placeholder, ending = inflected.groups()
        return [
            placeholder,
            *([GLUE + "-" + GLUE, ending[1:]] if "-" in ending else [GLUE + ending]),
        ]
    return _pieces(core)


def _around_tags(parts: list[str]) -> list[str]:
    """`parts` are text and tags in turn. Small letters right after a closing tag are an ending."""
    tokens: list[str] = []
    for place, part in enumerate(parts):
        if place % 2:
            tokens.append(part)
        elif place and parts[place - 1].startswith("</") and part.isalpha() and part.islower():
            tokens.append(GLUE + part)
        elif part:
            tokens += split_word(part)
    return tokens


def _pieces(core: str) -> list[str]:
    """Open up `check-in` and `5pm`; leave addresses, code and formulas whole."""
    pieces: list[str] = []
    position = 0
    while position < len(core):
        if not (part := _COMPOUND.match(core, position)):
            return [core]
        number, ending, letters, joiner = part.groups()
        pieces.append(number or letters)
        if ending:
            pieces.append(GLUE + ending)
        if joiner:
            pieces.append(GLUE + joiner + GLUE)
        position = part.end()
    return pieces


def tokenise(line: str) -> list[str]:
    return [token for word in split_words(line) for token in split_word(word)]


def detokenise(tokens: Iterable[str]) -> str:
    text = " ".join(tokens).replace(GLUE + " ", GLUE).replace(" " + GLUE, "").replace(GLUE, "")
    return _NEEDLESS_SPACE.sub("", text) if is_unspaced(text) else text


def fold(token: str) -> str:
    """The form under which a model knows a token, whatever its case or apostrophe."""
    return token.lower() if token.isascii() else lower(token).replace("’", "'")


def lower(token: str) -> str:
    """`Maße` stays apart from `Masse`, and Turkish `İ` loses its dot."""
    return token.lower().replace("i\u0307", "i")


def is_unspaced(text: str) -> bool:
    """Whether any of it is in a script that is written without spaces."""
    if text.isascii() or not _BEYOND_ALPHABETS.search(text):
        return False
    return _UNSPACED_CHARACTER.search(text) is not None


def is_wordlike(token: str) -> bool:
    return _WORDLIKE.search(token) is not None


def is_number(token: str) -> bool:
    """Whether it is bare digits, perhaps with marks between them."""
    return _WHOLE_NUMBER.fullmatch(token) is not None


def is_ending(token: str) -> bool:
    return token[0] == GLUE and token[1:2].isalpha()


def is_joiner(token: str) -> bool:
    return token[0] == token[-1] == GLUE


def ends_sentence(token: str) -> bool:
    return len(token) == 2 and token[0] == GLUE and token[1] in _TERMINALS
