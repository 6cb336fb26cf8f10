"""Cutting a translation into captions of one or two lines."""

import math
import textwrap
import unicodedata
from itertools import accumulate, pairwise

LINE_CHARACTERS = 42
# An extra caption costs more than any break, and a line's break matters less than a caption's.
_CAPTION_COST = 3.0
_LINE_BREAK_WEIGHT = 0.6


def words_of(text: str) -> list[str]:
    """Controls count as spaces, and a word too long for a line is cut."""
    plain = "".join(" " if unicodedata.category(x) == "Cc" else x for x in text)
    words = unicodedata.normalize("NFC", plain).split()
    return [part for word in words for part in textwrap.wrap(word, LINE_CHARACTERS)]


def captions(words: list[str]) -> list[list[str]]:
    """The lines of each caption: few captions, even lines, and breaks at punctuation."""
    best: list[tuple[float, int, list[str]]] = [(0.0, 0, [])]
    for end in range(1, len(words) + 1):
        choices = []
        for start in reversed(range(end)):
            cost, lines = lay_out(words[start:end])
            if not lines:
                break
            spare = 1 - len(" ".join(lines)) / (2 * LINE_CHARACTERS)
            cost += _CAPTION_COST + spare**2 + _break_cost(words[end - 1])
            choices.append((best[start][0] + cost, start, lines))
        best.append(min(choices))
    found, end = [], len(words)
    while end:
        _, end, lines = best[end]
        found.append(lines)
    return found[::-1]


def in_proportion(words: list[str], sizes: list[int]) -> list[tuple[str, ...]]:
    """The lines of the words, shared out among captions of these sizes in another language."""
    shares = [0, *accumulate(sizes)]
    cuts = [round(len(words) * share / (shares[-1] or 1)) for share in shares]
    parts = (words[start:end] for start, end in pairwise(cuts))
    return [tuple(line for lines in captions(part) for line in lines) for part in parts]


def lay_out(words: list[str]) -> tuple[float, list[str]]:
    """The cost and lines of the words as one caption; no lines if they do not fit."""
    text = " ".join(words)
    if len(text) <= LINE_CHARACTERS:
        return 0.0, [text]
    best: tuple[float, list[str]] = (math.inf, [])
    upper = -1
    for word in words:
        upper += len(word) + 1
        lower = len(text) - upper - 1
        if max(upper, lower) <= LINE_CHARACTERS:
            cost = _LINE_BREAK_WEIGHT * _break_cost(word) + ((upper - lower) / len(text)) ** 2
            best = min(best, (cost, [text[:upper], text[upper + 1 :]]))
    return best


def _break_cost(word_before: str) -> float:
    """In any language, a very short word tends to be an article or to lean on the next."""
    word = word_before.rstrip("\"'»”’)]")
    if word.endswith(tuple(".?!…。")):
        return 0.0
    if word.endswith(tuple(",;:—")):
        return 0.3
    return 1.5 if len(word) <= 3 else 1.0
