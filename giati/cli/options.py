"""Options that several commands take."""

from collections.abc import Callable
from dataclasses import fields
from functools import reduce, wraps
from typing import Any, TypeVar

import click

from giati.model.settings import CONCEPT_THRESHOLD
from giati.speech.coupling import COUPLINGS, Coupling

Command = TypeVar("Command", bound=Callable[..., Any])

model = click.argument("model", type=click.Path())
encoding = click.option(
    "--encoding", default="utf-8", show_default=True, help="Encoding of the text that is read."
)
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(1, 256), default=1, show_default=True, help="Cores to use."
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on this Dask cluster, which sees the same files."
)
voice = click.option(
    "--voice", metavar="NAME", help="An espeak-ng or Piper voice; by default the target language's."
)
concepts = click.option(
    "--concepts", metavar="DIR", help="Answer with approved translations if sure."
)
threshold = click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    default=CONCEPT_THRESHOLD,
    show_default=True,
    help="The least probability at which a concept is accepted.",
)


def together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator, listed in this order."""
    return lambda command: reduce(lambda done, add: add(done), reversed(decorators), command)


def bundle_options(command: Callable[..., None], name: str, kind: type) -> Callable[..., None]:
    """`command`, given the options that are fields of the dataclass `kind` as one `name`."""

    @wraps(command)
    def bundled(**given: Any) -> None:
        every = click.get_current_context().params  # two bundles may share an option
        choices = {x.name: given.pop(x.name, every.get(x.name)) for x in fields(kind)}
        command(**{name: kind(**choices)}, **given)

    return bundled


def speech(command: Callable[..., None]) -> Callable[..., None]:
    """The options of recognition, which reach a command as `asr` and one `coupling`."""
    add = together(
        click.option(
            "--asr", metavar="VOSK_MODEL", help="A Vosk model's folder or name, for speech."
        ),
        click.option(
            "--coupling",
            "kind",
            type=click.Choice(COUPLINGS),
            help="decoupled (the default) recognises with an n-gram of the source text; "
            "integrated, with bilingual tokens: in one pass, if the model is plain.",
        ),
        click.option("--stock-lm", is_flag=True, help="Recognise with the Vosk model's own graph."),
        click.option(
            "--hypotheses",
            type=int,
            help="How many transcripts the translator chooses from.  [default: 10, or 1 if stock]",
        ),
        click.option(
            "--source-lang",
            "lang",
            metavar="CODE",
            help="The language spoken, if the model names none.",
        ),
        click.option("--lexicon", metavar="FILE", help="More words, with pronunciations in IPA."),
        click.option("--source-text", metavar="FILE", help="More text in the language spoken."),
        click.option(
            "--pause", type=float, metavar="SECONDS", help="The silence that ends an utterance."
        ),
        encoding,
    )
    return add(bundle_options(command, "coupling", Coupling))
