"""The service's answers, whichever way they were asked for."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from giati.audio.sound import encode_audio
from giati.audio.voice import Voice
from giati.base.errors import InputError
from giati.decoding.confidence import RIVALS, confidence
from giati.decoding.translation import Translation
from giati.decoding.translator import Translator
from giati.recognition.vosk.listener import Utterance
from giati.service.limits import Limits
from giati.speech.translator import SpeechTranslator

Answer = dict[str, Any]


@dataclass(frozen=True)
class Interpreter:
    """One direction. `back` translates its answers into the caller's language again."""

    speech: SpeechTranslator
    voice: Voice | None = None
    back: Translator | None = None

    def of_text(self, text: str, speak: bool) -> Answer:
        """Each line is translated apart."""
        lists = self.speech.translator.translate_batch(text.split("\n"), RIVALS)
        return self._answer(lists, "\n", speak)

    def of_speech(self, utterances: Sequence[Utterance], speak: bool) -> Answer:
        lists = [self.speech.segment(each, RIVALS).translations for each in utterances]
        segments = [
            {
                "start": round(heard.start, 2),
                "end": round(heard.end, 2),
                "text": nbest[0].text,
                "source": nbest[0].source,
                "channel": heard.channel,
                "outside_domain": nbest[0].outside_domain,
            }
            for heard, nbest in zip(utterances, lists, strict=True)
        ]
        is_outside = any(nbest[0].outside_domain for nbest in lists)
        return {
            **self._answer(lists, " ", speak),
            "outside_domain": is_outside,
            "segments": segments,
        }

    def check_voice(self, speak: bool) -> None:
        if speak and not self.voice:
            raise InputError("this service was started without a voice for that language")

    def _answer(self, lists: Sequence[Sequence[Translation]], between: str, speak: bool) -> Answer:
        bests = [nbest[0] for nbest in lists]
        text = between.join(each.text for each in bests)
        answer: Answer = {
            "text": text,  # where OpenAI's clients look for it
            "translation": text,
            "source": between.join(each.source for each in bests),
            "confidence": round(confidence(lists).sentence, 1),
            "unknown": [word for each in bests for word in each.unknown],
        }
        if self.speech.translator.concepts:
            ways = {each.answered_by for each in bests if each.text} or {"transducer"}
            answer["answered_by"] = ways.pop() if len(ways) == 1 else "both"
            answer["concept"] = " ".join(each.concept for each in bests if each.concept) or None
        if self.back:
            again = self.back.translate_all(each.text for each in bests)
            answer["back_translation"] = between.join(each.text for each in again)
        if speak and self.voice:
            if len(text) > Limits.spoken_characters:
                raise InputError(f"at most {Limits.spoken_characters:,} characters are spoken")
            answer["speech"] = b64encode(encode_audio(self.voice.say(text), "WAV")).decode()
        return answer


@dataclass(frozen=True)
class Interpreters:
    forward: Interpreter
    reverse: Interpreter | None = None

    def pick(self, direction: object, speak: bool) -> Interpreter:
        if direction not in (None, "forward", "reverse"):
            raise InputError("direction must be forward or reverse")
        if not (chosen := self.reverse if direction == "reverse" else self.forward):
            raise InputError("this service has no reverse model")
        chosen.check_voice(speak)
        return chosen


def is_true(value: object) -> bool:
    return str(value).lower() in ("true", "1")
