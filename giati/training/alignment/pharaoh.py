"""Alignments in Pharaoh format: `0-0 1-2` links the words between a pair's spaces, from 0."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from giati.base.errors import InputError
from giati.base.ragged import Ragged, offsets_of
from giati.text.bitext import Bitext, Pair
from giati.text.reading import PathLike, display_name, read_lines
from giati.text.tokens import is_wordlike, split_word, split_words
from giati.training.alignment.aligner import LINK, align_tokens

Alignment = list[tuple[int, int]]

_LINK = re.compile(r"(\d{1,9})-(\d{1,9})", re.ASCII)


def align(pairs: Sequence[Pair]) -> list[Alignment]:
    """Each pair's links between source and target words. A skipped pair has none."""
    bitext = Bitext.of(pairs)
    alignments: list[Alignment] = [[] for _ in pairs]
    for line, links in zip(bitext.lines.tolist(), align_tokens(bitext).tolist(), strict=True):
        source, target = (_standing_for(text) for text in pairs[line])
        found = {(source[i], target[j]) for i, j in links if i in source and j in target}
        alignments[line] = sorted(found)
    return alignments


def format_alignment(alignment: Alignment) -> str:
    return " ".join(f"{source}-{target}" for source, target in alignment)


def read_alignments(
    path: PathLike, pairs: Sequence[Pair], encoding: str = "utf-8"
) -> list[Alignment]:
    lines = list(read_lines(path, encoding))
    if len(lines) != len(pairs):
        raise InputError(f"{display_name(path)} has {len(lines)} lines for {len(pairs)} pairs")
    return [
        list(_parse(line, pair, f"{display_name(path)}, line {number}"))
        for number, (line, pair) in enumerate(zip(lines, pairs, strict=True), 1)
    ]


def _parse(line: str, pair: Pair, place: str) -> Iterator[tuple[int, int]]:
    sources, targets = (len(text.split()) for text in pair)
    for field in line.split():
        if not (link := _LINK.fullmatch(field)):
            raise InputError(f"{place}: {field[:40]!r} is not a link such as 0-1")
        if int(link[1]) >= sources or int(link[2]) >= targets:
            raise InputError(
                f"{place}: link {field} is outside a pair of {sources} and {targets} words "
                "(links are source-target and count from 0)"
            )
        yield int(link[1]), int(link[2])


def token_links(
    pairs: Sequence[Pair], alignments: Sequence[Alignment], lines: Iterable[int]
) -> Ragged:
    """The links between words of the pairs at `lines`, as links between tokens."""
    rows = [_link_tokens(pairs[line], alignments[line]) for line in lines]
    links = np.array([link for links in rows for link in links], LINK)
    return Ragged(links, offsets_of([len(links) for links in rows]))


def _link_tokens(pair: Pair, alignment: Alignment) -> Alignment:
    source, target = (_tokens_of_words(text) for text in pair)
    links = {(i, j) for left, right in alignment for i in source[left] for j in target[right]}
    # The user's links say nothing of attached punctuation: pair off equal marks in order.
    source_marks, target_marks = (_attached_marks(text) for text in pair)
    for mark, places in source_marks.items():
        links.update(zip(places, target_marks[mark], strict=False))
    return sorted(links, key=lambda link: link[::-1])


def _tokens(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each token's word, its text, and whether it is a mark attached to that word."""
    index = 0
    for word in split_words(text):
        tokens = split_word(word)
        has_core = any(map(is_wordlike, tokens))
        for token in tokens:
            yield index, token, has_core and not is_wordlike(token)
        index += 1 + word.count(" ")


def _standing_for(text: str) -> dict[int, int]:
    """The word that each token stands for, by the token's place."""
    return {place: word for place, (word, _, attached) in enumerate(_tokens(text)) if not attached}


def _tokens_of_words(text: str) -> defaultdict[int, list[int]]:
    places = defaultdict(list)
    for place, word in _standing_for(text).items():
        places[word].append(place)
    return places


def _attached_marks(text: str) -> defaultdict[str, list[int]]:
    places = defaultdict(list)
    for place, (_, token, attached) in enumerate(_tokens(text)):
        if attached:
            places[token].append(place)
    return places
