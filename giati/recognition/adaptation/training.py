"""From recordings to a trained acoustic model: its phones, its examples and its schedule."""

import json
import logging
from collections.abc import Callable, Sequence
from graphlib import CycleError
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from giati.audio.transcribed import SetAside, Transcribed
from giati.base.errors import InputError
from giati.base.files import replacing
from giati.recognition.acoustics.alphabet import Alphabet
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.acoustics.transitions import read_hmm_tuples
from giati.recognition.adaptation.augmentation import Augmenter
from giati.recognition.adaptation.examples import Example, FeatureFile, extract
from giati.recognition.adaptation.features import FRAMES_A_SECOND, Features
from giati.recognition.adaptation.kaldi_file import AcousticModel
from giati.recognition.adaptation.material import Material
from giati.recognition.adaptation.network import Network
from giati.recognition.adaptation.supervision import Supervision
from giati.recognition.adaptation.trainer import Trainer
from giati.recognition.pronunciation.lexicon import pronounce
from giati.recognition.spoken_forms import spoken_words
from giati.recognition.vosk.folder import VoskFolder
from giati.text.languages import base_language
from giati.text.spoken.numbers import Numbers

log = logging.getLogger(__name__)

MAX_LETTERS = 300
_GENERAL_WORDS = 5000
_SCREENED_AT = 0.25  # of the way through training


class Schedule(NamedTuple):
    """A small corpus gets more epochs, until `hours` have been heard. See `Trainer` for `rate`."""

    rate: float
    least_epochs: int
    most_epochs: int
    hours: float


_NEW_LANGUAGE, _OWN_LANGUAGE = Schedule(0.015, 13, 40, 8), Schedule(0.004, 4, 12, 3)


class Trained(NamedTuple):
    model: AcousticModel
    alphabet: Alphabet | None
    material: Material
    held: set[int]


def train_acoustics(
    recordings: Sequence[Transcribed],
    base: VoskFolder,
    lang: str,
    work: Path,
    epochs: int | None,
    seed: int,
) -> Trained:
    """In the base's own language it keeps its phones and words. In another it gets letters."""
    acoustics, features, numbers = Acoustics(base.path), Features(base), Numbers(lang)
    words = [spoken_words(recording.text, numbers) for recording in recordings]
    vocabulary, general = {word for each in words for word in each}, list[list[str]]()
    alphabet = None
    if acoustics.language == base_language(lang) and not acoustics.alphabet:
        if (
            not (phones := acoustics.phones)
            or (hmms := read_hmm_tuples(base.acoustic_model)) is None
        ):
            raise InputError(f"{base.path}: its phones depend on more than the one before")
        common = list(islice(acoustics.general, _GENERAL_WORDS))
        lexicon, pdfs = pronounce(sorted({*vocabulary, *common}), acoustics, lang), hmms[:, 1:]
        # Sounds that the recordings lack must still compete, or their scores would drift.
        common = np.random.default_rng(0).permutation([w for w in common if w in lexicon]).tolist()
        general = [common[at : at + 10] for at in range(0, len(common), 10)]
    else:
        if len((alphabet := Alphabet.of(vocabulary)).letters) > MAX_LETTERS:
            raise InputError(f"the text has over {MAX_LETTERS} letters; write it in an alphabet")
        phones, lexicon, pdfs = alphabet.phones, alphabet.pronounce(vocabulary), alphabet.pdfs
    network = _network(base.acoustic_model, alphabet)

    file = FeatureFile(work / "features", features.from_mel.shape[1])
    examples, unread = _once(work / "examples.json", lambda: extract(recordings, features, file))
    material = Material(
        recordings, words, [Example(*e) for e in examples], [SetAside(*u) for u in unread]
    )
    material.drop_unsayable(lexicon)
    held = material.held_out(seed)

    def training_set() -> list[Example]:
        return [example for example in material.examples if example.recording not in held]

    schedule = _NEW_LANGUAGE if alphabet else _OWN_LANGUAGE
    hours = sum(example.frames for example in training_set()) / FRAMES_A_SECOND / 3600
    epochs = epochs or min(
        max(schedule.least_epochs, round(schedule.hours / hours)), schedule.most_epochs
    )
    log.info(
        "Training on %d recordings, %.2f hours, for %d epochs", len(training_set()), hours, epochs
    )
    supervision = Supervision(
        phones, pdfs, lexicon, [*map(material.words_of, material.examples), *general]
    )
    augmenter = Augmenter(features.from_mel)
    trainer = Trainer(network, supervision, file, material.words_of, augmenter, schedule.rate, seed)
    screening, state = max(round(_SCREENED_AT * epochs), 1), work / "state.pt"
    trainer.train(training_set(), range(screening), epochs, state)
    material.drop_mismatched(_once(work / "losses.json", lambda: trainer.losses(material.examples)))
    trainer.train(training_set(), range(screening, epochs), epochs, state)
    return Trained(network.as_kaldi(), alphabet, material, held)


def _network(path: Path, alphabet: Alphabet | None) -> Network:
    model = AcousticModel.read(path)
    try:
        return Network(model, alphabet.factors if alphabet else None)
    except (ValueError, LookupError, SyntaxError, CycleError) as error:
        raise InputError(f"{path} cannot be trained: {error}") from error


def _once(path: Path, compute: Callable[[], Any]) -> Any:
    """What `compute` gives, as JSON has it, kept for a run that is resumed."""
    if not path.exists():
        result = compute()
        with replacing(path) as scratch:
            scratch.write_text(json.dumps(result))
    return json.loads(path.read_bytes())
