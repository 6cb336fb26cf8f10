"""Classes in mkcls's format: a word and its class on each line."""

from giati.base.errors import InputError
from giati.text.reading import PathLike, display_name, read_lines
from giati.text.tokens import split_words


def read_classes(path: PathLike, encoding: str = "utf-8") -> dict[str, str]:
    """The class of each word. A class is any label, not only a number."""
    classes: dict[str, str] = {}
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not (fields := split_words(line)):
            continue
        place = f"{display_name(path)}, line {number}"
        if len(fields) != 2:
            raise InputError(
                f"{place}: {line[:40]!r} is not a word and its class, with a tab or space between"
            )
        word, label = fields
        if classes.setdefault(word, label) != label:
            raise InputError(f"{place}: {word!r} is already in class {classes[word]}")
    if not classes:
        raise InputError(f"{display_name(path)} lists no classes")
    return classes
