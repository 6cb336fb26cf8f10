"""Vosk models by name, fetched once."""

import os
import re
import sys
import zipfile
import zlib
from functools import partial
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from giati.base.cache import cached
from giati.base.errors import InputError

VOSK_URL = "https://alphacephei.com/vosk/models"
MAX_BYTES = 20 * 10**9
MAX_FILES = 10_000
TIMEOUT_SECONDS = 20.0
_NAME = re.compile(r"vosk-model-[\w.-]{0,80}[^\W_](?<!\.zip)", re.ASCII)
_EXAMPLE = "vosk-model-small-es-0.42"


def find_model(name_or_folder: str | os.PathLike[str]) -> Path:
    """A folder as it is, or the folder of the model that Vosk publishes under this name."""
    name = os.fspath(name_or_folder)
    if name and Path(name).is_dir():
        return Path(name)
    if not _NAME.fullmatch(name):
        cause = "not a folder" if Path(name).is_file() else "no such folder"
        raise InputError(
            f"{name}: {cause}; give the folder of an unpacked Vosk model, or a name like {_EXAMPLE}"
        )
    return _copy_of_vosk(name) or cached("vosk", name, partial(_fetch, name))


def _copy_of_vosk(name: str) -> Path | None:
    """Look where Vosk's own package does. It deletes an archive only once that is unpacked."""
    homes = ("/usr/share/vosk", "~/AppData/Local/vosk", "~/.cache/vosk")
    for home in filter(None, (os.environ.get("VOSK_MODEL_PATH"), *homes)):
        folder = Path(home, name).expanduser()
        if folder.is_dir() and not folder.with_name(f"{name}.zip").exists():
            return folder
    return None


def _fetch(name: str, folder: Path) -> None:
    site = (os.environ.get("GIATI_VOSK_URL") or VOSK_URL).rstrip("/")
    with TemporaryDirectory(dir=folder) as scratch:
        archive, unpacked = Path(scratch, "model.zip"), Path(scratch, "model")
        _download(site, name, archive)
        _unzip(name, archive, unpacked)
        for entry in list(_model_in(name, unpacked).iterdir()):
            entry.rename(folder / entry.name)


def _download(site: str, name: str, archive: Path) -> None:
    import requests
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    columns = (*Progress.get_default_columns(), DownloadColumn())
    console = Console(stderr=True, quiet=not sys.stderr.isatty())
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False)
    try:
        with requests.get(f"{site}/{name}.zip", stream=True, timeout=TIMEOUT_SECONDS) as reply:
            if reply.status_code == 404:
                raise InputError(f"{name}: no such folder, and no such model at {site}")
            if not reply.ok:
                raise InputError(f"{name}: {site} answers {reply.status_code} {reply.reason}")
            length = reply.headers.get("Content-Length", "")
            size = int(length) if length.isdecimal() else None
            _check_size(name, size or 0)
            with bar, archive.open("wb") as file:
                task = bar.add_task(name, total=size)
                for block in reply.iter_content(1 << 16):
                    bar.advance(task, file.write(block))
                    _check_size(name, file.tell())
    except requests.RequestException as error:
        cause = "the download broke off from" if archive.exists() else "cannot reach"
        raise InputError(
            f"{name}: {cause} {site}; try again when online, or give an unpacked model's folder"
        ) from error


def _unzip(name: str, archive: Path, folder: Path) -> None:
    """`zipfile` makes no links, and never writes more than a member's stated size."""
    try:
        with zipfile.ZipFile(archive) as zipped:
            members = zipped.infolist()
            _check_size(name, sum(member.file_size for member in members), len(members))
            for member in members:
                path = PureWindowsPath(member.filename)  # which knows both kinds of slash
                if path.anchor or ".." in path.parts:
                    raise InputError(f"{name}: the archive has a path outside its own folder")
            zipped.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{name}: the download is not a sound zip archive; try again") from error


def _check_size(name: str, size: int, files: int = 1) -> None:
    if size > MAX_BYTES or files > MAX_FILES:
        raise InputError(f"{name}: past the limit of {MAX_BYTES:,} bytes or {MAX_FILES:,} files")


def _model_in(name: str, unpacked: Path) -> Path:
    """The archive's top folder does not always bear the model's name."""
    for folder in (unpacked, *sorted(unpacked.glob("*"))):
        if (folder / "conf").is_dir() or (folder / "mfcc.conf").is_file():
            return folder
    raise InputError(f"{name}: the archive holds no Vosk speech recognition model")
