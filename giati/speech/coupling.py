"""The ways in which a recogniser and a translator are joined."""

from dataclasses import dataclass

from giati.base.errors import InputError
from giati.text.reading import PathLike

COUPLINGS = ("integrated", "decoupled")
MAX_HYPOTHESES = 100
_DEFAULT_KIND, _DEFAULT_HYPOTHESES = "decoupled", 10


@dataclass(frozen=True)
class Coupling:
    """The defaults are those that measure best.

    `stock_lm` leaves the Vosk model's own graph in place. The translator chooses among so many
    `hypotheses`. `lang` is spoken, if the model names none, and `lexicon` gives pronunciations.
    A `pause` of so many seconds ends an utterance, whatever the Vosk model's own rules.
    `source_text` is a file of more text in the spoken language. Both files are in `encoding`.
    """

    kind: str | None = None
    stock_lm: bool = False
    hypotheses: int | None = None
    lang: str | None = None
    lexicon: PathLike | None = None
    pause: float | None = None
    source_text: PathLike | None = None
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        if self.kind not in (None, *COUPLINGS):
            raise InputError(f"no such coupling: {self.kind!r}; choose {' or '.join(COUPLINGS)}")
        if self.stock_lm and (self.kind == "integrated" or self.lexicon or self.source_text):
            raise InputError("`stock_lm=` keeps Vosk's graph: it is decoupled, with no more words")
        if self.hypotheses is not None and not 1 <= self.hypotheses <= MAX_HYPOTHESES:
            raise InputError(f"ask for 1 to {MAX_HYPOTHESES} hypotheses, not {self.hypotheses}")
        if self.pause is not None and not 0.2 <= self.pause <= 5:
            raise InputError(f"a pause lasts from 0.2 to 5 seconds, not {self.pause}")

    @property
    def is_integrated(self) -> bool:
        return not self.stock_lm and (self.kind or _DEFAULT_KIND) == "integrated"

    @property
    def list_length(self) -> int:
        return self.hypotheses or (1 if self.stock_lm else _DEFAULT_HYPOTHESES)
