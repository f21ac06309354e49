"""Cuts a stream of samples into replies, and decides when each is over."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from voicegame.audio.samples import Samples
from voicegame.language.expectation import Expectation
from voicegame.speech.listening.detector import Activity, VoiceDetector
from voicegame.speech.listening.hearing import (
    Began,
    Decision,
    Event,
    Heard,
    Hearing,
    Provisional,
    Resumed,
)
from voicegame.speech.listening.recognizer import RATE, Recognition, Recognizer
from voicegame.speech.listening.silero import FRAME


def _frames(seconds: float) -> int:
    return round(seconds * RATE / FRAME)


# The detector is late for soft beginnings such as the "s" of "six".
_PRE_ROLL = _frames(0.38)
_ONSET = 2
# Silences, counted from the last voiced frame.
_FIRST_PAUSE = _frames(0.16)
_DOUBTFUL_PAUSE = _frames(0.45)
_CHANGEABLE_PAUSE = _frames(0.7)
_UNFINISHED_PAUSE = _frames(1.2)
# Nobody replies at such length: this is a story or the radio.
_LONGEST = _frames(8.0)
_RAMBLING = _frames(1.5)
_STREAM_EVERY = _frames(0.25)
# Each look goes over the whole utterance again, so halting talk gets only a few early ones.
_EARLY_LOOKS = 3

_NOTHING = Hearing(Decision.IGNORE)


@dataclass
class _Utterance:
    expectation: Expectation
    prompt: int
    frames: list[Samples] = field(default_factory=list)
    silence: int = 0
    looks: int = 0
    # What was made out at the present pause.
    recognition: Recognition | None = None
    # It has been reported as provisional.
    offered: bool = False
    overlong: bool = False
    # It began with the wake phrase, so a louder word later on is still part of it.
    addressed: bool = False


class Listener:
    """Time is counted in samples, so a file and a live microphone behave alike.

    Every `Began` ends in a `Heard`, unless `reset` drops the utterance.
    """

    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._detector = VoiceDetector()
        self._open: tuple[Expectation, int] | None = None
        self._pending: Samples = np.zeros(0, np.float32)
        self._recent: deque[Samples] = deque(maxlen=_PRE_ROLL)
        self._voiced = 0
        self._utterance: _Utterance | None = None
        # The host can listen while it begins to respond, so waiting for more costs no time.
        self.interruptible = True

    @property
    def speaking(self) -> bool:
        """Whether an utterance is under way."""
        return self._utterance is not None

    def expect(self, expectation: Expectation, prompt: int) -> None:
        """Open a prompt. An utterance under way still belongs to the one before."""
        self._open = (expectation, prompt)
        self._recognizer.prepare(expectation)

    def feed(self, samples: Samples) -> list[Event]:
        """Take any amount of mono audio at 16 kHz."""
        audio = np.concatenate([self._pending, samples], dtype=np.float32)
        whole = len(audio) - len(audio) % FRAME
        self._pending = audio[whole:]
        return [event for frame in audio[:whole].reshape(-1, FRAME) for event in self._step(frame)]

    def flush(self) -> list[Event]:
        """No more is coming: the file has ended, or the talk button was let go."""
        # A short word at the very end may not have set off the detector yet.
        events = self.feed(np.zeros(_ONSET * FRAME, np.float32))
        if self._utterance:
            events.append(self._finish(self._utterance))
        self.reset()
        return events

    def reset(self) -> None:
        """Drop the utterance under way."""
        self._utterance = None
        self._pending = np.zeros(0, np.float32)
        self._recent.clear()
        self._voiced = 0

    def _step(self, frame: Samples) -> list[Event]:
        sound = self._detector.classify(frame)
        voiced = sound is not Activity.OTHER
        self._voiced = self._voiced + 1 if voiced else 0
        self._recent.append(frame)
        if self._utterance and sound is Activity.NEARER_VOICE and _is_rambling(self._utterance):
            return self._start_again(self._utterance, overlong=False)
        if self._utterance:
            return self._continue(self._utterance, frame, voiced)
        if self._open is None or self._voiced < _ONSET:
            return []
        self._utterance = _Utterance(*self._open, frames=list(self._recent))
        return [Began(self._utterance.prompt)]

    def _continue(self, utterance: _Utterance, frame: Samples, voiced: bool) -> list[Event]:
        utterance.frames.append(frame)
        if not voiced:
            utterance.silence += 1
            return self._pause(utterance)
        resumed, utterance.offered = utterance.offered, False
        utterance.silence = 0
        utterance.recognition = None
        if len(utterance.frames) > _LONGEST:
            # The rest of it is ignored too: its last word is no reply.
            return self._start_again(utterance, overlong=True)
        if len(utterance.frames) % _STREAM_EVERY == 0 and not utterance.overlong:
            self._recognizer.stream(np.concatenate(utterance.frames), utterance.expectation)
        return [Resumed(utterance.prompt)] if resumed else []

    def _pause(self, utterance: _Utterance) -> list[Event]:
        events: list[Event] = []
        wait = _FIRST_PAUSE if utterance.looks < _EARLY_LOOKS else _DOUBTFUL_PAUSE
        if utterance.silence == wait and utterance.recognition is None:
            utterance.recognition = recognition = self._look(utterance)
            meaning = recognition.hearing.meaning
            utterance.addressed |= bool(meaning and meaning.woken)
        if (found := utterance.recognition) is None:
            return events
        if not utterance.offered and _is_provisional(found, utterance, self.interruptible):
            utterance.offered = True
            events.append(Provisional(utterance.prompt, found.hearing))
        if utterance.silence >= _patience(found, utterance.expectation, self.interruptible):
            events.append(self._finish(utterance))
        return events

    def _look(self, utterance: _Utterance) -> Recognition:
        if utterance.overlong:
            return Recognition(_NOTHING)
        utterance.looks += 1
        return self._recognizer.recognize(np.concatenate(utterance.frames), utterance.expectation)

    def _finish(self, utterance: _Utterance) -> Heard:
        self._utterance = None
        # The next utterance must not begin with the end of this one.
        while len(self._recent) > utterance.silence:
            self._recent.popleft()
        return Heard(utterance.prompt, (utterance.recognition or self._look(utterance)).hearing)

    def _start_again(self, utterance: _Utterance, *, overlong: bool) -> list[Event]:
        """Ignore what has been said so far, though there has been no pause."""
        assert self._open
        self._utterance = _Utterance(*self._open, frames=list(self._recent), overlong=overlong)
        return [Heard(utterance.prompt, _NOTHING), Began(self._utterance.prompt)]


def _is_rambling(utterance: _Utterance) -> bool:
    return utterance.overlong or (len(utterance.frames) > _RAMBLING and not utterance.addressed)


def _is_sure(recognition: Recognition) -> bool:
    return recognition.hearing.decision is Decision.ACCEPT and not recognition.unfinished


def _is_command(recognition: Recognition, expectation: Expectation) -> bool:
    """Replies can be taken back in the same breath; commands need not wait for that."""
    meaning = recognition.hearing.meaning
    return bool(meaning and meaning.choice in expectation.commands)


def _is_provisional(recognition: Recognition, utterance: _Utterance, interruptible: bool) -> bool:
    """A sure reply is at once. A doubtful answer waits, since it may be only half a sentence."""
    if recognition.unfinished or _is_command(recognition, utterance.expectation):
        return False
    if not utterance.expectation.changeable:
        return interruptible and _is_sure(recognition) and not recognition.tentative
    hearing = recognition.hearing
    doubtful = hearing.decision is Decision.CONFIRM and hearing.meaning and hearing.meaning.choice
    return _is_sure(recognition) or bool(doubtful and utterance.silence >= _DOUBTFUL_PAUSE)


def _patience(recognition: Recognition, expectation: Expectation, interruptible: bool) -> int:
    """The silence that ends an utterance which sounds like this so far."""
    if recognition.unfinished:
        return _UNFINISHED_PAUSE
    if not _is_command(recognition, expectation):
        if expectation.changeable:
            return _CHANGEABLE_PAUSE
        if interruptible:
            return _DOUBTFUL_PAUSE
    return _FIRST_PAUSE if _is_sure(recognition) and not recognition.tentative else _DOUBTFUL_PAUSE
