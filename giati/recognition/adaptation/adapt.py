"""Adapting a Vosk model to a language, or to speakers of its own."""

import logging
import os
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from giati.audio.sound import Audio
from giati.audio.transcribed import SetAside, Transcribed
from giati.audio.transcripts.reading import read_transcribed
from giati.base.errors import InputError
from giati.base.files import replacing
from giati.recognition.acoustics.adapted import TEXT, Adapted, GraphWeights
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.adaptation.output import write_acoustics
from giati.recognition.adaptation.tuning import HeldOut
from giati.recognition.adaptation.workshop import workshop
from giati.recognition.graph.compiler import Compiler
from giati.recognition.graph.domain import Domain
from giati.recognition.spoken_forms import spoken_words
from giati.recognition.vosk.folder import VoskFolder
from giati.text.delimited import write_table
from giati.text.reading import PathLike
from giati.text.spoken.numbers import Numbers

log = logging.getLogger(__name__)

SET_ASIDE = "set-aside.tsv"
# Where tuning starts. A base's own general words need a lighter graph, or known ones displace them.
_FOR_LETTERS, _FOR_OWN_PHONES = GraphWeights(1.5, spelling_cost=-2.0), GraphWeights(0.75, 1.0)


class Adaptation(NamedTuple):
    """`before` and `after` are word errors, for each hundred words of the `held_out` recordings."""

    before: float
    after: float
    held_out: int
    hours: float
    set_aside: list[SetAside]


def adapt(
    recordings: PathLike | Sequence[Transcribed],
    asr: PathLike,
    lang: str,
    folder: PathLike,
    *,
    source_text: Sequence[str] = (),
    epochs: int | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
) -> Adaptation:
    """Train the Vosk model `asr` on recordings of `lang`, and write the result as a new `folder`.

    `source_text` is more text in that language. A call that was stopped goes on if it is repeated.
    """
    if not all(map(find_spec, ("torch", "kaldi_native_fbank", "pywrapfst"))):
        raise InputError("adapting needs giati's extra `adapt`, and pynini")
    from giati.recognition.adaptation.examples import clips
    from giati.recognition.adaptation.training import train_acoustics

    folder, base = Path(folder), VoskFolder(asr)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists; name a new folder")
    if not lang.strip() or (epochs is not None and epochs < 1) or seed < 0:
        raise InputError("give `lang=` a code, `epochs=` 1 or more, and `seed=` 0 or more")
    unread: list[SetAside] = []
    if isinstance(recordings, str | os.PathLike):
        recordings, unread = read_transcribed(recordings, encoding)

    with workshop(folder, recordings, [base.path.resolve(), lang, epochs, seed]) as work:
        trained = train_acoustics(recordings, base, lang, work, epochs, seed)
        material, numbers = trained.material, Numbers(lang)
        held = [example for example in material.examples if example.recording in trained.held]
        found = clips([recordings[example.recording] for example in held])
        sounds = {at: sound for at, sound in found if isinstance(sound, Audio)}
        dev = HeldOut([*sounds.values()], [material.words_of(held[at]) for at in sounds])
        more = [spoken_words(line, numbers) for line in source_text]
        heard = [material.words_of(each) for each in material.examples if each not in held]

        with replacing(folder) as result:
            write_acoustics(result, trained.model, base, trained.alphabet)
            adapted = Adapted(lang, trained.alphabet.letters if trained.alphabet else [])
            adapted.write(result)
            all_text = [*heard, *dev.transcripts, *more]
            (result / TEXT).write_text("".join(" ".join(each) + "\n" for each in all_text), "utf-8")
            log.info("Tuning the graph on %d held-out recordings", len(sounds))
            start = _FOR_LETTERS if trained.alphabet else _FOR_OWN_PHONES
            weights, after = dev.tune(result, _compiler(result, lang, [*heard, *more]), start)
            adapted._replace(weights=weights).write(result)
            if trained.alphabet:
                _compiler(result, lang, all_text).write(result / "graph", weights, spells=False)
            before = _errors_before(dev, base.path, lang, [*heard, *more])
            set_aside = unread + material.set_aside
            write_table(result / SET_ASIDE, [("recording", "cause"), *set_aside])
    hours = sum(example.frames for example in material.examples) / 360_000
    return _reported(Adaptation(before, after, len(sounds), hours, set_aside), folder)


def _compiler(model: Path, lang: str, text: Sequence[Sequence[str]]) -> Compiler:
    return Compiler(Domain.empty(), text, Acoustics(model), lang, {})


def _errors_before(dev: HeldOut, base: Path, lang: str, text: Sequence[Sequence[str]]) -> float:
    """With a graph of the same text, unless the base cannot pronounce the language."""
    compiler, adapted = None, Adapted.read(base)
    with suppress(InputError):
        compiler = _compiler(base, lang, text)
    return dev.word_errors(base, compiler, adapted.weights if adapted else None)


def _reported(result: Adaptation, folder: Path) -> Adaptation:
    if result.set_aside:
        log.warning(
            "Set aside %d recordings; %s says why", len(result.set_aside), folder / SET_ASIDE
        )
    figures = result.held_out, result.before, result.after
    log.info("Word errors on %d held-out recordings: %.1f%% before, %.1f%% after", *figures)
    if result.after >= result.before:
        log.warning("The result is no better than the base model: keep using that, or record more")
    return result
