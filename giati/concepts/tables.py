"""Files of a label, a tab and a text on each line: examples, clusters and approved answers."""

from collections.abc import Collection, Iterator

from giati.base.errors import InputError
from giati.text.places import refusal
from giati.text.reading import PathLike, read_lines, read_parallel, tidy


def read_table(
    path: PathLike, encoding: str = "utf-8", bare: Collection[str] = ()
) -> Iterator[tuple[int, str, str]]:
    """Each line's number, label and text. A text wholly in a spreadsheet's quotes loses them.

    Only the `bare` labels may stand with no tab, as an editor that trims lines leaves them.
    """
    for number, line in enumerate(read_lines(path, encoding), 1):
        label, tab, text = line.partition("\t")
        if not line.strip():
            continue
        label = _unquoted(tidy(label))
        if not label or not (tab or label in bare) or "\t" in text.strip():
            raise refusal(path, number, "expected a label, one tab and a text")
        yield number, label, _unquoted(tidy(text))


def read_examples(path: PathLike, encoding: str = "utf-8") -> list[tuple[str, str]]:
    """Texts with their labels, from a table that has the labels first."""
    pairs = [(text, label) for _, label, text in read_table(path, encoding)]
    pairs = pairs[bool(pairs) and _is_header(*pairs[0]) :]
    texts, labels = ({pair[side] for pair in pairs} for side in (0, 1))
    if len(labels) > 2 * len(texts):
        raise InputError(f"{path} has more labels than utterances; put the label first")
    return pairs


def read_labelled(text: PathLike, labels: PathLike, encoding: str) -> list[tuple[str, str]]:
    """The same from two files, line by line."""
    pairs = [(line, tidy(label)) for line, label in read_parallel(text, labels, encoding)]
    for number, (line, label) in enumerate(pairs, 1):
        if line.strip() and not label:
            raise refusal(labels, number, "no label; write oos for none")
    return pairs


def read_answers(
    path: PathLike, labels: Collection[str], encoding: str = "utf-8"
) -> dict[str, str]:
    answers: dict[str, str] = {}
    for number, label, text in read_table(path, encoding, labels):
        if text and label not in labels:
            raise refusal(path, number, f"no example has the label {label[:40]!r}")
        if text and answers.setdefault(label, text) != text:
            raise refusal(path, number, f"{label!r} already has another answer")
    return answers


def _is_header(text: str, label: str) -> bool:
    return label.lower() in ("label", "concept", "intent") and text.lower() in ("text", "utterance")


def _unquoted(cell: str) -> str:
    is_quoted = (
        len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "")
    )
    return tidy(cell[1:-1].replace('""', '"')) if is_quoted else cell
