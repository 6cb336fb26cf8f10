"""A user's own chunks: each source line again, with ` | ` between one chunk and the next."""

from collections.abc import Sequence

from giati.base.errors import InputError
from giati.text.bitext import Pair
from giati.text.reading import PathLike, display_name, read_lines
from giati.text.tokens import GLUE, fold, tokenise

# Whether each token of a source sentence starts a chunk.
Chunks = list[bool]

_BAR = "|"


def read_chunks(path: PathLike, pairs: Sequence[Pair], encoding: str = "utf-8") -> list[Chunks]:
    """The chunks of each pair's source. A blank line leaves its sentence as single words."""
    lines = list(read_lines(path, encoding))
    unmatched = [*lines[len(pairs) :], *(source for source, _ in pairs[len(lines) :])]
    if any(text.strip() for text in unmatched):
        raise InputError(f"{display_name(path)} has {len(lines)} lines for {len(pairs)} pairs")
    lines += [""] * (len(pairs) - len(lines))
    return [
        _parse(_bare(line), _bare(source), f"{display_name(path)}, line {number}")
        for number, (line, (source, _)) in enumerate(zip(lines, pairs, strict=False), 1)
    ]


def _bare(line: str) -> list[str]:
    """Tokens without the case and spacing that a chunker may have changed."""
    return [fold(token.strip(GLUE)) for token in tokenise(line)]


def _parse(marked: list[str], source: list[str], place: str) -> Chunks:
    if not marked:
        return [True] * len(source)
    starts: Chunks = []
    opening = True
    for token in marked:
        expected = source[len(starts)] if len(starts) < len(source) else None
        if token == expected:  # even a bar, where the sentence has one
            starts.append(opening)
            opening = token == _BAR
            starts[-1] |= opening
        elif token == _BAR:
            opening = True
        else:
            raise InputError(
                f"{place}: {token[:40]!r} stands where the source "
                f"{f'has {expected[:40]!r}' if expected else 'ends'}; "
                f"repeat the source line with ' {_BAR} ' between chunks"
            )
    if len(starts) < len(source):
        raise InputError(f"{place}: the line ends before the source's {source[len(starts)][:40]!r}")
    return starts
