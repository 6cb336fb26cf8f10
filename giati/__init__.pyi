from .audio.sound import Audio as Audio
from .audio.sound import read_audio as read_audio
from .audio.sound import write_audio as write_audio
from .audio.voice import Voice as Voice
from .base.errors import InputError as InputError
from .concepts.classifier import train_classifier as train_classifier
from .concepts.folder import Concepts as Concepts
from .decoding.rescoring import TargetLM as TargetLM
from .decoding.translation import Translation as Translation
from .decoding.translator import Translator as Translator
from .model.export import export as export
from .model.model import Model as Model
from .model.settings import Settings as Settings
from .recognition.vosk.recogniser import Recogniser as Recogniser
from .speech.coupling import Coupling as Coupling
from .speech.translator import SpeechTranslator as SpeechTranslator
from .text.corpora.reading import read_corpus as read_corpus
from .text.lattices.lattice import Lattice as Lattice
from .text.lattices.nbest import Hypotheses as Hypotheses
from .text.reading import read_lines as read_lines
from .text.reading import read_parallel as read_parallel
from .training.alignment.pharaoh import align as align
from .training.preparation import Annotations as Annotations
from .training.trainer import train as train

__version__: str
