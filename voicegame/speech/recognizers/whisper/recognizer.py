"""The default recogniser."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from voicegame.audio.samples import Samples
from voicegame.language.expectation import Expectation
from voicegame.speech.listening.hearing import Decision, Hearing
from voicegame.speech.listening.recognizer import Recognition, trails_off
from voicegame.speech.recognizers.whisper.confidence import (
    ADAPTED,
    FIRST,
    SECOND,
    Candidate,
    Opinion,
    weigh,
)
from voicegame.speech.recognizers.whisper.search import Reading, Readings
from voicegame.speech.recognizers.whisper.transcriber import Transcriber

# The chances at which a reply is acted on at the first pause, acted on, and worth a check.
_AT_ONCE = 0.85
_ACCEPT = 0.45
_CONFIRM = 0.12
# Decibels over the room. A murmur that runs on longer than the words would has louder peaks.
_MURMUR, _CLEAR = 7.0, 12.0
_CHANCE_PEAK = 4.0
# Between these chances a second opinion is sought.
_BEYOND_DOUBT = 0.95
_HOPELESS = 0.01

# The log-probability of there being any words, below which free words are Whisper's invention.
_WORDLESS = -1.0
# Free words that score less than this for each token are Whisper guessing at a noise.
_LEGIBLE = -1.6
# With no phrase of the grammar to vouch for them, words need more than that to be acted on.
_TRANSCRIBED = -1.0
# A sentence of this many words, or this long, gets a second reading unless it is plainer than this.
_PLAIN = -0.2
_SENTENCE_SECONDS = 2.2
_SENTENCE = range(3, 17)
_MOST_FREE_WORDS = 7


class WhisperRecognizer:
    """What the first model is unsure of goes to the second as well, if there is one."""

    def __init__(self, first: Path, second: Path | None = None) -> None:
        # The larger first, while there is least else in memory.
        self._second = Transcriber(second) if second else None
        self._first = Transcriber(first)

    def prepare(self, expectation: Expectation) -> None:
        self._first.prepare(expectation)
        if self._second:
            self._second.prepare(expectation)

    def stream(self, samples: Samples, expectation: Expectation) -> None:
        """Whisper can only take an utterance whole."""

    def recognize(self, samples: Samples, expectation: Expectation) -> Recognition:
        weights = ADAPTED if self._first.adapted else FIRST
        opinion = weigh(self._first.read(samples, expectation), expectation, weights)
        if self._second and (is_doubtful(opinion) or _is_muddy(opinion.readings, expectation)):
            second = weigh(self._second.read(samples, expectation), expectation, SECOND, opinion)
            # The second model finds words in any noise, so the first one's doubt stands.
            speech = min(opinion.readings.speech, second.readings.speech)
            opinion = replace(second, readings=replace(second.readings, speech=speech))
        recognition = _decide(opinion, expectation)
        hearing = replace(recognition.hearing, transcript=_transcript(opinion.readings))
        return replace(recognition, hearing=hearing)


def _clarity(reading: Reading) -> float:
    return reading.score / (len(reading.tokens) + 1)


def _transcript(readings: Readings) -> str:
    top = readings.likeliest[0]
    return top.text if _clarity(top) > _TRANSCRIBED and readings.speech > _WORDLESS else ""


def _is_muddy(readings: Readings, expectation: Expectation) -> bool:
    """A sentence outside the grammar, which the second model may write down better."""
    top = readings.likeliest[0]
    listed = top.meaning and top.meaning.choice and top.meaning.exact
    if listed or expectation.asleep or _clarity(top) > _PLAIN:
        return False
    length = len(top.text.split())
    # The search gives up on a sentence whose every word is a struggle.
    abandoned = length < _SENTENCE.start and readings.seconds > _SENTENCE_SECONDS
    return (length in _SENTENCE and _clarity(top) > _LEGIBLE) or (
        abandoned and readings.prominence > _MURMUR
    )


def is_doubtful(opinion: Opinion) -> bool:
    chance, top = opinion.favourite[0], opinion.readings.likeliest[0].meaning
    addressed = bool(top and top.woken and top.words)
    return chance < _BEYOND_DOUBT and (chance > _HOPELESS or addressed)


def _decide(opinion: Opinion, expectation: Expectation) -> Recognition:
    top = opinion.readings.likeliest[0]
    chance, best = opinion.favourite
    if best and chance >= _ACCEPT and best.meaning.exact:
        hearing = Hearing(Decision.ACCEPT, best.text, best.meaning)
        # In noise, a gap in a sentence can pass for its end, and its first words for a command.
        wordy = (best.evidence.command or best.meaning.woken) and " " in best.text
        tentative = bool(wordy) or chance < _AT_ONCE
        return Recognition(hearing, top.begun or trails_off(top.text, best.meaning), tentative)
    doubtful = best if best and chance >= _worth_a_check(best, opinion.readings) else None
    any_words = opinion.readings.speech > _WORDLESS
    unlisted = top.meaning if any_words and top.meaning and _is_unlisted_reply(top) else None
    # To offer the nearest choice would give away the answer to an open question.
    if unlisted and (expectation.free or unlisted.hedged or not doubtful):
        hearing = Hearing(Decision.CONFIRM, top.text, unlisted)
    elif doubtful:
        hearing = Hearing(Decision.CONFIRM, doubtful.text, doubtful.meaning)
    else:
        hearing = Hearing(Decision.IGNORE, top.text if any_words else "")
    return Recognition(hearing, unfinished=top.begun or trails_off(top.text, top.meaning))


def _worth_a_check(candidate: Candidate, readings: Readings) -> float:
    """The least chance. The nearer a sound is to a murmur, the higher it is."""
    prominence = readings.prominence - _CHANCE_PEAK * candidate.evidence.overrun
    return float(np.interp(prominence, (_MURMUR, _CLEAR), (_ACCEPT, _CONFIRM)))


def _is_unlisted_reply(reading: Reading) -> bool:
    """Words for the host that name no choice: a name, an open answer, or the wake phrase alone."""
    meaning = reading.meaning
    assert meaning
    brief = meaning.woken or meaning.final or len(meaning.words.split()) <= _MOST_FREE_WORDS
    return meaning.choice is None and brief and _clarity(reading) > _LEGIBLE
