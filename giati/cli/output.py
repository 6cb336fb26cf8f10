"""How `giati translate` prints its results."""

import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from giati.base.console import json_line
from giati.speech.showing import row

if TYPE_CHECKING:
    from giati import Translation


class Writer:
    """Prints each input's translations on standard output."""

    def __init__(
        self, form: str, nbest: int | None, say: Callable[[str], None] | None, show: str
    ) -> None:
        self._say, self.approved = say, 0
        self.form, self.nbest, self.show, self.count = form, nbest, show, 0

    @property
    def explains(self) -> bool:
        return self.form == "jsonl"

    def write(self, translations: Sequence["Translation"], **fields: Any) -> None:
        self.count += 1
        self.approved += bool(translations[0].concept)
        for line in self._lines(translations, fields):
            sys.stdout.write(line + "\n")
        if self._say and not fields.get("partial"):
            self._say(translations[0].text)

    def log_answers(self) -> None:
        counts = f"{self.approved:,} of {self.count:,}"
        click.echo(f"{counts} are approved translations; --format jsonl says which", err=True)

    def _lines(
        self, translations: Sequence["Translation"], fields: dict[str, Any]
    ) -> Iterator[str]:
        if self.form == "jsonl":
            details = {**fields, **_details(translations[0])}
            if self.nbest:
                details["nbest"] = [_details(each) for each in translations]
            yield json_line(details)
        elif self.nbest:
            # The translation comes last and holds no tab, so any text in it stays text.
            yield from (
                f"{self.count}\t{each.score:.4f}\t{self._row(each)}" for each in translations
            )
        else:
            yield self._row(translations[0])

    def _row(self, translation: "Translation") -> str:
        return row(translation.source, translation.text, self.show)


def _details(translation: "Translation") -> dict[str, Any]:
    return {
        "source": translation.source,
        "translation": translation.text,
        "score": round(translation.score, 4),
        "unknown": translation.unknown,
        "guessed": [guess._asdict() for guess in translation.guessed],
        "outside_domain": translation.outside_domain,
        "answered_by": translation.answered_by,
        "concept": translation.concept,
        "alignment": [phrase._asdict() for phrase in translation.alignment],
        "features": {name: round(part, 4) for name, part in (translation.features or {}).items()},
    }
