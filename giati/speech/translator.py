"""Speech to translation."""

import logging
from collections.abc import Iterator
from functools import partial, reduce
from importlib.util import find_spec
from typing import NamedTuple, Self

from giati.base.errors import InputError
from giati.decoding.translation import Translation, concatenate
from giati.decoding.translator import Translator
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.graph.building import GraphOptions, find_graph
from giati.recognition.graph.files import TOKENS
from giati.recognition.labels import words_of_labels
from giati.recognition.pronunciation.user import read_lexicon
from giati.recognition.spoken_forms import SpokenForms
from giati.recognition.vosk.folder import VoskFolder
from giati.recognition.vosk.listener import Utterance
from giati.recognition.vosk.recogniser import WHOLE_PATHS, Recogniser, Speech
from giati.speech.coupling import Coupling
from giati.speech.evidence import DomainModel, Evidence
from giati.speech.one_pass import PathReader
from giati.speech.restoration import Restorer, is_bare_number
from giati.speech.subtitles import Turn
from giati.text.lattices.nbest import Hypotheses
from giati.text.protected import is_quantity
from giati.text.reading import PathLike, read_lines
from giati.text.spoken.numbers import Numbers
from giati.text.tokens import detokenise

log = logging.getLogger(__name__)


class Segment(NamedTuple):
    """An utterance and its translations, best first. Their `source` is the words as heard."""

    heard: Utterance
    translations: list[Translation]
    evidence: Evidence

    @property
    def channel(self) -> int | None:
        return self.heard.channel

    @property
    def turn(self) -> Turn:
        """Its best translation, as subtitles take it."""
        heard, best = self.heard, self.translations[0]
        return Turn(heard.start, heard.end, best.text, best.source, heard.channel)


class SpeechTranslator:
    """A translator joined to a Vosk model, given by folder or name. Threads may share it."""

    def __init__(
        self, translator: Translator, asr: PathLike, coupling: Coupling | None = None
    ) -> None:
        self.translator, coupling, model = translator, coupling or Coupling(), translator.model
        folder, lang = VoskFolder(asr), coupling.lang or model.settings.source_lang
        graph, acoustics, forms = None, Acoustics(folder.path), SpokenForms.of(model)
        if not coupling.stock_lm and _can_build(folder, coupling):
            encoding = coupling.encoding
            lexicon = read_lexicon(coupling.lexicon, encoding) if coupling.lexicon else {}
            text = list(read_lines(coupling.source_text, encoding)) if coupling.source_text else []
            options = GraphOptions(coupling.is_integrated, lang, lexicon, text)
            graph = find_graph(model, forms, acoustics, options)
        elif acoustics.is_native(lang, forms.running_words()) is False:
            raise InputError(
                f"{folder.path} is not of the corpus's language, so its own graph cannot hear it; "
                "use a Vosk model of that language, or a small one with pynini and no `stock_lm=`"
            )
        is_one_pass = graph is not None and (graph / TOKENS).exists()
        self._paths = PathReader(model, graph / TOKENS) if graph and is_one_pass else None
        hypotheses = max(coupling.list_length, WHOLE_PATHS * is_one_pass)
        self.recogniser = Recogniser(folder.path, graph, hypotheses, coupling.pause)
        known = list(filter(is_quantity, [*model.source.copied, *model.source.words]))
        if known and not lang and folder.has_lexicon:
            lang = acoustics.language
        self._restorer = Restorer(forms, Numbers(lang, known))
        self._domain = DomainModel(forms, model.source.copied, Numbers(lang))

    def translate(self, speech: Speech, explain: bool = False) -> Translation:
        """The best translation of some audio or an audio file."""
        return self.nbest(speech, 1, explain)[0]

    def nbest(self, speech: Speech, n: int, explain: bool = False) -> list[Translation]:
        """Up to `n` translations of all of it, best first."""
        return join(list(self.segments(speech, n, explain)), n)

    def segments(self, speech: Speech, n: int = 1, explain: bool = False) -> Iterator[Segment]:
        """Each utterance as soon as it has been heard, in constant memory."""
        return (self.segment(each, n, explain) for each in self.recogniser.utterances(speech))

    def segment(self, utterance: Utterance, n: int = 1, explain: bool = False) -> Segment:
        """Translate what `recogniser` heard, choosing among its hypotheses by both models."""
        translations = self._translate(utterance, n, explain)
        evidence = self._domain.evidence(utterance, translations[0].source)
        for translation in translations:
            translation.outside_domain = evidence.outside_domain
        return Segment(utterance, translations, evidence)

    def _translate(self, utterance: Utterance, n: int, explain: bool) -> list[Translation]:
        texts, scores = zip(*(each for each in utterance.hypotheses if each[0]), strict=True)
        written = self._restorer.restore(texts)
        if translations := self._read_off(
            utterance, dict(zip(texts, written, strict=True)), n, explain
        ):
            return translations
        scored = tuple((text, s - scores[0]) for text, s in zip(written, scores, strict=True))
        if is_bare_number(written[0]):  # with no context, the model would only favour `to` over `2`
            scored = tuple(each for each in scored if is_bare_number(each[0]))
        translations = self.translator.nbest(Hypotheses(scored), n, explain)
        for translation in translations:
            translation.source = texts[written.index(translation.source)]
        return translations

    def _read_off(
        self, utterance: Utterance, written: dict[str, str], n: int, explain: bool
    ) -> list[Translation]:
        """The translations on the recogniser's paths, if its best is one of the transducer's."""
        if not self._paths:
            return []
        given, heard = [], {}
        for labels, score in (
            utterance.paths if n > 1 or self.translator.target_lm else utterance.paths[:1]
        ):
            path = self._paths.read(
                labels, written.get(words := words_of_labels(labels), ""), score
            )
            if path and self.translator.is_faithful(path):
                given.append(path)
                heard[detokenise(token.spelling for token in path.tokens)] = words
            elif not given:
                break
        translations = self.translator.follow(given, n, explain) if given else []
        for translation in translations:
            translation.source = heard[translation.source]
        return translations

    def draft(self, words: str) -> Translation:
        """The translation of a listener's partial result."""
        return self._translate(Utterance(0, 0, ((words, 0),)), 1, explain=False)[0]

    def close(self) -> None:
        self.recogniser.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def join(segments: list[Segment], n: int = 1) -> list[Translation]:
    """The best translations of successive segments as a whole."""
    lists = [segment.translations for segment in segments] or [[Translation("", "", 0.0)]]
    return reduce(partial(concatenate, n=n), lists)


def _can_build(folder: VoskFolder, coupling: Coupling) -> bool:
    """Where no graph can be built, the stock one serves, unless ours was asked for by name."""
    if not folder.has_lexicon:
        cause = f"{folder.path} has a fixed graph, with no HCLr.fst to build another on"
    elif not find_spec("pywrapfst"):
        cause = "building a graph needs pynini; where pip has no wheel, conda-forge does"
    else:
        return True
    if coupling.kind or coupling.lexicon or coupling.source_text:
        raise InputError(f"{cause}; use `stock_lm=`")
    log.warning("Using `stock_lm=`: %s", cause)
    return False
