"""N-gram models in ARPA format."""

import math
from collections.abc import Iterator, Sequence

from giati.model.ngram.automaton import Ngrams
from giati.text.vocabulary import BOUNDARY

_NEVER = -99


def arpa_lines(ngrams: Ngrams, model: int, names: Sequence[str]) -> Iterator[str]:
    """One of the models, with its symbols called by `names`."""
    sections = list(_sections(ngrams, model, names))
    if len(sections) == 1:
        sections.append([])  # readers expect at least bigrams
    yield "\\data\\"
    for order, section in enumerate(sections, 1):
        yield f"ngram {order}={len(section)}"
    for order, section in enumerate(sections, 1):
        yield f"\n\\{order}-grams:"
        yield from section
    yield "\n\\end\\"


def _sections(ngrams: Ngrams, model: int, names: Sequence[str]) -> Iterator[list[str]]:
    """Breadth first, so an arc to a state not yet met is the one that extends its history."""
    root = int(ngrams.roots[model])
    backoffs = (ngrams.states["backoff"] / math.log(10)).tolist()
    histories, met = {root: ""}, {root}
    while histories:
        lines, longer = [], {}
        for state, history in histories.items():
            for label, following, score in ngrams.arcs_of(state).tolist():
                words, log10 = history + names[label], score / math.log(10)
                if state == root and label == BOUNDARY:
                    lines.append(f"{log10:.7g}\t{words}")
                    words, log10 = "<s>", _NEVER
                lines.append(f"{log10:.7g}\t{words}")
                if following not in met:
                    met.add(following)
                    longer[following] = words + " "
                    lines[-1] += f"\t{backoffs[following]:.7g}"
        yield lines
        histories = longer
