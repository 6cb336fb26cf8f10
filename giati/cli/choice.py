"""A translator as the command line describes it, small enough to send to a cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import click

import giati
from giati.cli import options
from giati.model.settings import INPUT_WEIGHT, LM_WEIGHT
from giati.speech.coupling import Coupling


@dataclass(frozen=True)
class TranslatorChoice:
    """Nothing is loaded until it is opened."""

    model: str
    fast: bool
    input_weight: float
    target_lm: str | None
    target_lm_weight: float
    concepts: str | None
    threshold: float
    asr: str | None
    coupling: Coupling

    @contextmanager
    def open_text(self) -> Iterator["giati.Translator"]:
        rescorer = giati.TargetLM(self.target_lm, self.target_lm_weight) if self.target_lm else None
        known = giati.Concepts.load(self.concepts, self.threshold) if self.concepts else None
        model = giati.Model.load(self.model)
        yield giati.Translator(model, self.fast, self.input_weight, rescorer, known)

    @contextmanager
    def open_speech(self) -> Iterator["giati.SpeechTranslator"]:
        assert self.asr
        with (
            self.open_text() as translator,
            giati.SpeechTranslator(translator, self.asr, self.coupling) as speech,
        ):
            yield speech


def translator_options(command: Callable[..., None]) -> Callable[..., None]:
    """The model and the options of a translator, which reach a command as one `choice`."""
    add = options.together(
        options.model,
        click.option("--fast", is_flag=True, help="Search less widely."),
        click.option("--input-weight", default=INPUT_WEIGHT, help="Of a recogniser's scores."),
        click.option("--target-lm", metavar="FILE", help="Rescore with this KenLM model."),
        click.option("--target-lm-weight", default=LM_WEIGHT, help="Of that model's scores."),
        options.concepts,
        options.threshold,
        options.speech,
    )
    return add(options.bundle_options(command, "choice", TranslatorChoice))
