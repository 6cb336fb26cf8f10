"""What a recogniser makes of a corpus's own recordings, as more pairs for the translator."""

import logging
import os
from collections.abc import Sequence

from giati.base.console import progress
from giati.base.errors import InputError
from giati.base.workers import ordered_map
from giati.model.settings import Settings
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.graph.building import GraphOptions, find_graph
from giati.recognition.spoken_forms import SpokenForms, spoken_words
from giati.recognition.vosk.folder import VoskFolder
from giati.recognition.vosk.recogniser import WHOLE_PATHS, Recogniser, Speech
from giati.speech.restoration import Restorer
from giati.text.bitext import Pair
from giati.text.reading import PathLike
from giati.text.spoken.numbers import Numbers
from giati.training.trainer import train

log = logging.getLogger(__name__)

_FOLDS = 3


def recognised_pairs(
    pairs: Sequence[Pair], recordings: Sequence[Speech], asr: PathLike, lang: str | None = None
) -> list[Pair]:
    """Each source that is misheard, as it was heard, with its true target.

    There is one recording for each pair. It is heard with a graph that lacks its sentence, since
    a graph that knew it would hide the errors that new speech meets.
    """
    if len(recordings) != len(pairs):
        raise InputError(f"{len(recordings):,} recordings for {len(pairs):,} pairs; give one each")
    sources = list(dict.fromkeys(source for source, _ in pairs))
    if len(sources) < _FOLDS:
        raise InputError(f"recordings of at least {_FOLDS} different sentences are needed")
    folder, numbers, misheard = VoskFolder(asr), Numbers(lang), []
    acoustics = Acoustics(folder.path)
    for fold in range(_FOLDS):
        held = set(sources[fold::_FOLDS])
        rest = [pair for pair in pairs if pair[0] not in held]
        model = train(rest, Settings(kind="word", plain=True, source_lang=lang))
        forms = SpokenForms.of(model)
        options = GraphOptions(False, lang, {}, with_transcripts=False)
        graph, restorer = find_graph(model, forms, acoustics, options), Restorer(forms, numbers)
        lines = [line for line, (source, _) in enumerate(pairs) if source in held]
        with Recogniser(folder.path, graph, WHOLE_PATHS) as recogniser:
            sounds = (recordings[line] for line in lines)
            heard = ordered_map(recogniser.recognise, sounds, os.cpu_count() or 1)
            for line, words in zip(lines, progress(heard, "Recognising", len(lines)), strict=True):
                source, target = pairs[line]
                if words and words.split() != spoken_words(source, numbers):
                    misheard.append((restorer.restore([words])[0], target))
    log.info("%s of %s recordings were misheard", f"{len(misheard):,}", f"{len(pairs):,}")
    return misheard
