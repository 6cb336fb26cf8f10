"""Comparing files: lines of text, or the JSON Lines of `giati translate` and `qe estimate`."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from giati import InputError, read_lines
from giati.support import display_name, json_rows, refusal
from qe.comparison.estimates import compare_estimates
from qe.comparison.references import compare
from qe.comparison.result import Comparison
from qe.evaluation.estimates import read_estimates

_ROW = re.compile(r'\s*\{.*"(translation|audio)"\s*:')


class Output(NamedTuple):
    """Text files name no `recordings`. A row that `failed` is an empty line."""

    lines: list[str]
    recordings: list[str]
    failed: int = 0


def compare_files(
    files: Sequence[str],
    ref: Sequence[str] = (),
    metrics: Sequence[str] | None = None,
    *,
    lowercase: bool = False,
    lang: str | None = None,
    samples: int = 1000,
    seed: int = 0,
    encoding: str = "utf-8",
) -> Comparison:
    """`compare` against the reference files `ref`, or without any, `compare_estimates`."""
    # A file that is given again is another system, numbered by its place.
    names = {f"{f} ({at + 1})" if f in files[:at] else f: f for at, f in enumerate(files)}
    if not ref:
        scores = {name: _read_estimated(file, encoding) for name, file in names.items()}
        return compare_estimates(scores, samples=samples, seed=seed)
    read = _read_test_set(files, ref, encoding)
    systems = {name: read[file].lines for name, file in names.items()}
    references = [read[file].lines for file in ref]
    comparison = compare(
        systems, references, metrics, lowercase=lowercase, lang=lang, samples=samples, seed=seed
    )
    failed = {name: read[file].failed for name, file in names.items() if read[file].failed}
    return replace(comparison, failed=failed)


def _read_test_set(
    systems: Sequence[str], references: Sequence[str], encoding: str = "utf-8"
) -> dict[str, Output]:
    """Every file by its path, with as many lines as the first reference."""
    files = {path: _read_output(path, encoding) for path in dict.fromkeys([*references, *systems])}
    first = references[0]
    # Blank lines that only some files end in are no sentences.
    count = min(len(each.lines) for each in files.values())
    if any(line.strip() for each in files.values() for line in each.lines[count:]):
        wanted = len(files[first].lines)
        path = next(path for path, each in files.items() if len(each.lines) != wanted)
        raise InputError(
            f"{display_name(path)} has {len(files[path].lines)} lines but {display_name(first)} "
            f"has {wanted}; each line must pair with the same line of the reference"
        )
    for path in references:
        if not any(map(str.strip, files[path].lines)):
            raise refusal(path, None, "no references")
    _check_order(files)
    while not any(each.lines[count - 1].strip() or each.recordings for each in files.values()):
        count -= 1
    return {path: each._replace(lines=each.lines[:count]) for path, each in files.items()}


def _read_estimated(path: str, encoding: str = "utf-8") -> dict[str, float | None]:
    """The score of each recording, or None where the system failed."""
    try:
        rows = read_estimates(path, encoding)
    except InputError as error:
        raise InputError(f"{error}; without `ref=`, a file must come from qe estimate") from None
    scores: dict[str, float | None] = {}
    for row in rows:
        if (audio := _recording(row.audio)) in scores:
            raise refusal(path, None, f"two rows for {row.audio}")
        scores[audio] = row.score
    return scores


def _read_output(path: str, encoding: str) -> Output:
    lines = list(read_lines(path, encoding))
    first = next(filter(str.strip, lines), "")
    if not (_ROW.match(first) or path.lower().endswith((".jsonl", ".jsonl.gz"))):
        return Output(lines, [])
    translations, recordings, failed = [], [], 0
    for line, cells in json_rows(path, lines):
        if cells.get("partial"):  # a live draft, which a later row replaces
            continue
        translation = cells.get("translation")
        if cells.get("error") and not translation:
            translation, failed = "", failed + 1
        if not isinstance(translation, str):
            raise refusal(path, line, "no 'translation', as in the JSON Lines of giati translate")
        translations.append(translation)
        if "audio" in cells:
            recordings.append(_recording(str(cells["audio"])))
    return Output(translations, recordings, failed)


def _check_order(files: dict[str, Output]) -> None:
    """References go by position, so the same recordings in two orders cannot both be right."""
    orders: dict[tuple[str, ...], str] = {}
    for path, each in files.items():
        other = orders.setdefault(tuple(sorted(each.recordings)), path)
        if each.recordings != files[other].recordings:
            cause = f"has the recordings of {other} in another order; use that of the references"
            raise refusal(path, None, cause)


def _recording(audio: str) -> str:
    """One spelling of `./a.wav` and `a.wav`, whichever operating system wrote it."""
    return str(PurePosixPath(unicodedata.normalize("NFC", audio).replace("\\", "/")))
