"""Stages that resume: each is a folder, made again only when what went into it has changed."""

import hashlib
import json
import re
import shutil
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from giati import InputError
from giati.base.files import replacing

_STAMP = ".stage"
_ROOT = Path(__file__).parents[2]
_PACKAGES = ("giati", "qe", "corpora", "recipes/experiment")


def stage(folder: Path, inputs: Iterable[object], build: Callable[[Path], object]) -> Path:
    """`folder`, as `build` fills it. Paths among the `inputs` count by their content."""
    facts = [_digest(each) if isinstance(each, Path) else each for each in inputs]
    key = hashlib.sha256(json.dumps([_code(), facts], sort_keys=True).encode()).hexdigest()
    stamp = folder / _STAMP
    if stamp.is_file() and stamp.read_text("utf-8") == f"{key}\n{_digest(folder)}":
        return folder
    if folder.exists() and not stamp.is_file():
        raise InputError(f"{folder} exists, and is not a stage of this recipe; move it away")
    with replacing(folder) as scratch:
        scratch.mkdir()
        build(scratch)
        (scratch / _STAMP).write_text(f"{key}\n{_digest(scratch)}", "utf-8")
        if folder.exists():  # moved aside first, so that no kill leaves half of it
            shutil.rmtree(folder.rename(scratch / ".old"))
    return folder


def slug(*names: str) -> str:
    return "-".join(re.findall(r"\w+", " ".join(names)))


def _digest(path: Path) -> str:
    """Of a file, or of all in a folder but its stamp."""
    files = [path] if path.is_file() else sorted(path.rglob("*"))
    return _digest_files(file for file in files if file.is_file() and file.name != _STAMP)


def _digest_files(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


@cache
def _code() -> str:
    """The program is an input of every stage."""
    files = (file for package in _PACKAGES for file in (_ROOT / package).rglob("*"))
    return _digest_files(sorted(file for file in files if file.suffix in (".py", ".txt")))
