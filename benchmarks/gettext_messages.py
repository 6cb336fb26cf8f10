"""Programs' messages and their translations, from the gettext catalogues of Debian's packages."""

import zlib
from pathlib import Path

import click

import giati
from benchmarks.harness import Pairs
from corpora.parallel import wording

LOCALES = Path("/usr/share/locale")
# Each catalogue, and the package that holds it.
CATALOGUES = {
    "apt": "apt",
    "coreutils": "coreutils",
    "dpkg": "dpkg",
    "glib20": "libglib2.0-data",
    "gtk30": "libgtk-3-common",
    "gtk30-properties": "libgtk-3-common",
    "tar": "tar",
    "wget": "wget",
}
MOST_WORDS = 40  # longer messages are whole help screens
_SHARES = ["train"] * 16 + ["dev"] + ["test"] * 3


def message_splits(language: str) -> dict[str, Pairs]:
    """Pairs from English into the language. A hash of its wording chooses a source's split."""
    messages = dict(pair for name in CATALOGUES for pair in _read(name, language))
    splits: dict[str, Pairs] = {name: [] for name in _SHARES}
    for source, target in sorted(messages.items()):
        if source and len(source.split()) <= MOST_WORDS:
            share = zlib.crc32(wording(source).encode()) % len(_SHARES)
            splits[_SHARES[share]].append((source, target))
    return splits


def _read(catalogue: str, language: str) -> Pairs:
    path = LOCALES / language / "LC_MESSAGES" / f"{catalogue}.mo"
    if not path.exists():
        raise click.ClickException(
            f"{path} is missing: install {CATALOGUES[catalogue]}, with its translations"
        )
    return giati.read_corpus(path, "en", language)
