"""Synthetic speech that is the same at every run. All of it is mono at 16 kHz."""

from functools import cache

import onnxruntime

from rigs.acoustics import RATE, at_level
from rigs.fixtures import manifest, speech
from rigs.table import prompts
from voicegame.audio.samples import SPEAKING_RATE, resample
from voicegame.frontends.models import find_recognizer, find_voice
from voicegame.frontends.printing import progress
from voicegame.language.expectation import Choice, Expectation
from voicegame.speech.recognizers import open_recognizer
from voicegame.speech.voices import open_voice, render

LEVEL = -25


@cache
def speech_models():
    """The recogniser's kind and folders, and the voice's files. Fetched if need be."""
    # Without the second opinion, so that results do not depend on whether it is installed.
    kind, (first, *_) = find_recognizer("whisper", progress)
    return kind, (first,), find_voice("john", progress)


@cache
def recognizer():
    return open_recognizer(*speech_models()[:2])


def one_of(*phrases, **options):
    choices = tuple(Choice(phrase, (phrase,)) for phrase in phrases)
    return Expectation(choices, hint=phrases, **options)


@cache
def _steady_voice():
    voice = open_voice(speech_models()[2][0])
    voice._piper.config.noise_scale = voice._piper.config.noise_w_scale = 0
    return voice


@cache
def host(text, seed=None, voice="john"):
    """Piper without its randomness, or with that seeded, which means loading it afresh."""
    if seed is not None:
        onnxruntime.set_seed(seed + 1)
    piper = _steady_voice() if seed is None else open_voice(find_voice(voice, progress)[0])
    return resample(render(piper, text), SPEAKING_RATE, RATE)


@cache
def synthetic(text, take=0):
    """The host's voice, pitched up so as not to be its double. Takes from 3 on are seeded."""
    sentence = f"{text.removesuffix('.')}."
    samples = host(prompts().pronouncer.say(sentence), take if take > 2 else None)
    return at_level(resample(samples, RATE * (1.12, 1.05, 1.18)[take % 3], RATE), LEVEL)


@cache
def saying(text):
    """A player's words: from audio_fixtures/ if they are there, since Piper slurs lone words."""
    for row in manifest():
        if row["says"].casefold() == text.casefold() and row["file"].stem.endswith(".ljspeech"):
            return at_level(speech(row["file"].with_suffix("")), LEVEL)
    return synthetic(text)
