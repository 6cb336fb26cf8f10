"""A translator as the command line describes it, small enough to send to a cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import cached_property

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

    @cached_property
    def loaded_model(self) -> "giati.Model":
        return giati.Model.load(self.model)

    def __getstate__(self) -> dict[str, object]:
        """A cluster's workers load the model themselves."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @contextmanager
    def open_text(self) -> Iterator["giati.Translator"]:
        rescorer = giati.TargetLM(self.target_lm, self.target_lm_weight) if self.target_lm else None
        known = giati.Concepts.load(self.concepts, self.threshold) if self.concepts else None
        yield giati.Translator(self.loaded_model, self.fast, self.input_weight, rescorer, known)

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
        click.option("--fast", is_flag=True, help="Use a narrow beam: faster, a little worse."),
        click.option(
            "--input-weight",
            default=INPUT_WEIGHT,
            help="Weight of a recogniser's scores.",
            show_default=True,
        ),
        click.option("--target-lm", metavar="FILE", help="Rescore with this KenLM model."),
        click.option(
            "--target-lm-weight",
            default=LM_WEIGHT,
            help="Weight of that model's scores.",
            show_default=True,
        ),
        options.concepts,
        options.threshold,
        options.speech,
    )
    return add(options.bundle_options(command, "choice", TranslatorChoice))
