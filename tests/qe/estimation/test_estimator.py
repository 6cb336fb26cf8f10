import zlib

import numpy as np
import pytest
import sacrebleu

from giati import Audio, Translation, write_audio
from giati.decoding.confidence import confidence
from qe import Config, Estimator, Failure, SystemFailure
from qe.estimation.probes import SEVERITY_LEVELS, Variant, search_levels, steadiness
from qe.perturbations import Noise, Warp

TONE = Audio(0.3 * np.sin(np.arange(8000) / 3), 8000)


def saying(*texts):
    answers = iter(texts)
    return lambda audio: next(answers)


def checksum(audio):
    return str(zlib.crc32(audio.samples))


def test_the_score_is_mean_chrf_with_the_original_as_hypothesis():
    system = saying("hace sol hoy", "hace sol hoy", "hace sol", "")
    estimate = Estimator(system, Config((Noise(5), Warp(0.9), Warp(1.1)))).estimate(TONE)
    partial = sacrebleu.sentence_chrf("hace sol hoy", ["hace sol"]).score
    assert estimate.translation == "hace sol hoy"
    assert estimate.score == pytest.approx((100 + partial + 0) / 3)


def test_the_translation_is_of_the_untouched_audio_and_variants_are_trimmed():
    padded = Audio(np.pad(TONE.samples, 8000), 8000)
    estimate = Estimator(lambda audio: f"{audio.seconds:g} s", Config((Warp(2),))).estimate(padded)
    assert (estimate.translation, estimate.variants[0].translation) == ("3 s", "0.5 s")


@pytest.mark.parametrize("nothing", ["", " \n", "..."])
def test_steadily_saying_nothing_scores_zero(nothing):
    assert Estimator(lambda audio: nothing).estimate(TONE).score == 0


@pytest.mark.parametrize("samples", [np.zeros(8000), np.zeros(0), TONE.samples[:20]])
def test_silence_scores_zero_whatever_the_system_would_make_up(samples):
    estimate = Estimator(lambda audio: "thank you").estimate(Audio(samples, 8000))
    assert (estimate.translation, estimate.score) == ("", 0)


def test_an_estimate_depends_on_the_seed_but_not_on_jobs_or_other_files(tmp_path):
    first, second = tmp_path / "first.wav", tmp_path / "second.wav"
    write_audio(first, Audio(TONE.samples[:4000], 8000))
    write_audio(second, TONE)
    alone = Estimator(checksum).estimate(second)
    assert list(Estimator(checksum).estimate_files([first, second], jobs=4))[1] == alone
    assert Estimator(checksum, seed=1).estimate(second) != alone


@pytest.mark.parametrize("jobs", [1, 3])
def test_one_failed_variant_leaves_the_file_without_a_score(tmp_path, jobs):
    def system(audio):
        if audio.seconds > 1:  # only the slowed variant
            raise SystemFailure("too long")
        return "hola"

    write_audio(tmp_path / "a.wav", TONE)
    [outcome] = Estimator(system).estimate_files([tmp_path / "a.wav"], jobs)
    assert outcome == Failure(f"{tmp_path / 'a.wav'}: too long")


@pytest.mark.parametrize("needs_sound", [False, True])
def test_a_system_that_ignores_its_input_scores_nothing(needs_sound):
    def system(audio):
        return "" if needs_sound and audio.is_silent() else "quiero una habitación"

    assert Estimator(system).estimate(TONE).score == 0


WORDS = [
    "alfa",
    "bravo",
    "charlie",
    "delta",
    "echo",
    "foxtrot",
    "golf",
    "hotel",
    "india",
    "juliett",
]
MELODY = Audio(0.2 * np.sin(np.cumsum(np.repeat(np.arange(1, 11) / 5, 1600))), 8000)


def listener(tolerance):
    """Says a word for each tone of the melody, unless noise is past its tolerance."""

    def system(audio):
        frames = audio.samples[: len(audio.samples) // 400 * 400].reshape(-1, 400)
        power = np.abs(np.fft.rfft(frames * np.hanning(400))) ** 2
        clear = power.max(axis=1) > power.sum(axis=1) / tolerance
        tones = np.rint(power.argmax(axis=1)[clear] * 2 * np.pi / 400 * 5).astype(int)
        return " ".join(WORDS[tone - 1] for tone in dict.fromkeys(tones) if 1 <= tone <= 10)

    return system


def test_a_sturdier_system_scores_higher_and_no_loudness_matters():
    frail, sturdy = (Estimator(listener(t)).estimate(MELODY) for t in (2.1, 20))
    assert frail.translation == sturdy.translation == " ".join(WORDS)
    assert 10 < frail.score < sturdy.score
    quiet = Estimator(listener(2.1)).estimate(Audio(MELODY.samples / 32, 8000))
    assert quiet.score == pytest.approx(frail.score)


@pytest.mark.parametrize("tipping", range(5))
def test_levels_are_tried_only_until_the_output_changes(tipping):
    levels = SEVERITY_LEVELS[0]

    def trial(perturbation):
        return Variant(perturbation, "", 100.0 * (levels.index(perturbation) < tipping))

    variants = search_levels(levels, trial)
    assert len(variants) < len(levels)
    assert steadiness(levels, variants) == steadiness(levels, list(map(trial, levels)))


def test_a_word_that_does_not_hold_is_marked():
    def system(audio):
        return listener(20)(audio).replace("delta", "delta" if audio is MELODY else "dog")

    scores = dict(Estimator(system, words=True).estimate(MELODY).words)
    assert scores.pop("delta") < 50 < 70 < min(scores.values())


def test_confidence_falls_with_close_rivals_and_unknown_words():
    def assess(lead, unknown=()):
        return confidence(
            [[Translation("", "la casa", 0, unknown), Translation("", "la cosa", -lead)]]
        )

    assert assess(0).words == (100, 50)
    assert assess(0).probability == pytest.approx(100 * 0.5**0.5)
    assert assess(0).sentence < assess(50).sentence > assess(50, ("casa",)).sentence
