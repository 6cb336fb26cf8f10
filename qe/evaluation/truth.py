"""What a reference translation says of a translation and of its words."""

from collections.abc import Sequence

from sacrebleu.metrics.chrf import CHRF

from giati import InputError, read_lines
from giati.support import (
    GLUE,
    PathLike,
    display_name,
    fold,
    is_wordlike,
    matched_words,
    split_words,
    tokenise,
)

References = list[str | None]

_CHRF = CHRF(lowercase=True)


def sentence_chrf(translation: str, reference: str) -> float:
    """Sacrebleu's chrF in lower case, 0 to 100."""
    return float(_CHRF.sentence_score(_plain(translation), [_plain(reference)]).score)


def wrong_words(words: Sequence[str], reference: str) -> list[bool]:
    """Which words the reference lacks, ignoring case and marks. Each of its words serves once."""
    matched = matched_words(list(map(bare_words, words)), bare_words(reference))
    return [not each for each in matched]


def bare_words(text: str) -> list[str]:
    """Without case or punctuation."""
    return [fold(token.strip(GLUE)) for token in tokenise(text) if is_wordlike(token)]


def read_references(path: PathLike, count: int, encoding: str = "utf-8") -> References:
    """A line for each of `count` recordings; None where the line is blank."""
    lines = [_plain(line) or None for line in read_lines(path, encoding)]
    while len(lines) > count and not lines[-1]:
        lines.pop()
    if len(lines) != count:
        raise InputError(
            f"{display_name(path)} has {len(lines)} lines for {count} recordings; "
            "it needs one for each, in the same order"
        )
    return lines


def _plain(text: str) -> str:
    return " ".join(split_words(text))
