"""Names for a model's symbols in other tools' formats, where some characters are special."""

from collections.abc import Sequence
from urllib.parse import quote

from giati.model.model import Model
from giati.text.tokens import GLUE
from giati.text.vocabulary import RESERVED

_JOINER = "￭"
_ESCAPES = str.maketrans(
    {"_": "%5F", GLUE: _JOINER} | {special: quote(special) for special in f'%<|#" \\{_JOINER}'}
)


def word_names(words: Sequence[str]) -> list[str]:
    """Special characters are percent-encoded, and `￭` marks where a token touches its neighbour."""
    return [*RESERVED, *(word.translate(_ESCAPES) for word in words[len(RESERVED) :])]


def token_names(model: Model) -> list[str]:
    """A plain model's tokens, as `source_words|target_words`. A category is named for one."""
    transducer = model.transducer
    source, target = word_names(model.source.words), word_names(model.target.words)
    tokens = transducer.rows["symbols"][transducer.arcs["row"], 0].tolist()
    names = dict(enumerate(RESERVED))
    for token, inputs, outputs in zip(
        tokens, transducer.inputs(), transducer.outputs(), strict=True
    ):
        sides = (
            "_".join(source[word] for word in inputs),
            "_".join(target[word] for word in outputs),
        )
        names.setdefault(token, "|".join(sides))
    return [names[token] for token in range(len(names))]
