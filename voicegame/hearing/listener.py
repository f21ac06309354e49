"""Cuts a stream of samples into replies, and decides when each is over."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from voicegame.hearing.detector import Activity, VoiceDetector
from voicegame.hearing.events import Began, Heard, Provisional, Report, Resumed
from voicegame.hearing.silero import FRAME
from voicegame.language.expectation import TALK, Decision, Expectation, Hypotheses, Meaning
from voicegame.language.interpreter import Interpreter
from voicegame.sound.samples import LISTENING_RATE, Samples


def _frames(seconds: float) -> int:
    return round(seconds * LISTENING_RATE / FRAME)


# The detector is late for soft beginnings such as the "s" of "six".
_PRE_ROLL = _frames(0.38)
_ONSET = 2
# Silences, counted from the last voiced frame.
_FIRST_PAUSE = _frames(0.16)
# A glance before that gives the host a head start, and decides nothing.
_GLANCE, _HEAD_START = _frames(0.06), _frames(0.1)
_DOUBTFUL_PAUSE = _frames(0.45)
_CHANGEABLE_PAUSE = _frames(0.7)
_UNFINISHED_PAUSE = _frames(1.2)
# Nobody replies at such length: this is a story or the radio.
_LONGEST = _frames(8.0)
_RAMBLING = _frames(1.5)
_STREAM_EVERY = _frames(0.25)
# Each look goes over the whole utterance again, so halting talk gets only a few early ones.
_EARLY_LOOKS = 3
_GLANCES = 4


class Recognizer(Protocol):
    """Every call carries all that it needs, so a recogniser can be restarted between any two."""

    def prepare(self, expectation: Expectation) -> None:
        """Do ahead of time whatever does not depend on the audio."""

    def stream(self, samples: Samples, expectation: Expectation) -> None:
        """Work ahead on an utterance that is still going on, given from its start."""

    def recognize(self, samples: Samples, expectation: Expectation) -> Hypotheses:
        """Write down an utterance, given from its start."""


@dataclass
class _Utterance:
    expectation: Expectation
    prompt: int
    frames: list[Samples] = field(default_factory=list)
    silence: int = 0
    looks: int = 0
    glances: int = 0
    # What was made out at the present pause, and at its very start.
    meaning: Meaning | None = None
    glimpse: Meaning | None = None
    # What has been reported as provisional.
    offered: Meaning | None = None
    overlong: bool = False
    # It began with the wake phrase, so a louder word later on is still part of it.
    addressed: bool = False


class Listener:
    """Time is counted in samples, so a file and a live microphone behave alike.

    Every `Began` ends in a `Heard`, unless `reset` drops the utterance.
    """

    def __init__(self, recognizer: Recognizer, interpreter: Interpreter) -> None:
        self._recognizer, self._interpreter = recognizer, interpreter
        self._detector = VoiceDetector()
        self._open: tuple[Expectation, int] | None = None
        self._pending: Samples = np.zeros(0, np.float32)
        self._recent: deque[Samples] = deque(maxlen=_PRE_ROLL)
        self._voiced = 0
        self._utterance: _Utterance | None = None
        # The host can listen while it begins to respond, so waiting for more costs no time.
        self.interruptible = True
        # Somebody is waiting for the response.
        self.live = False

    @property
    def speaking(self) -> bool:
        """Whether an utterance is under way."""
        return self._utterance is not None

    def another(self) -> "Listener":
        """For another microphone, with the same models."""
        return Listener(self._recognizer, self._interpreter)

    def read(self, samples: Samples, expectation: Expectation) -> Meaning:
        """What one whole utterance means."""
        return self._interpreter.read(self._recognizer.recognize(samples, expectation), expectation)

    def hear(self, samples: Samples, expectation: Expectation) -> Meaning:
        """What the host would make of a recording: the first utterance that it heeds."""
        listener, meaning, step = self.another(), TALK, LISTENING_RATE // 4
        listener.expect(expectation, 0)
        for start in (*range(0, len(samples), step), None):
            for event in (
                listener.flush() if start is None else listener.feed(samples[start:][:step])
            ):
                if isinstance(event, Heard) and (meaning := event.meaning).heeded:
                    return meaning
        return replace(meaning, decision=Decision.IGNORE)

    def expect(self, expectation: Expectation, prompt: int) -> None:
        """Open a prompt. An utterance under way still belongs to the one before."""
        self._open = (expectation, prompt)
        self._recognizer.prepare(expectation)
        self._interpreter.prepare(expectation)

    def feed(self, samples: Samples) -> list[Report]:
        """Take any amount of mono audio at 16 kHz."""
        audio = np.concatenate([self._pending, samples], dtype=np.float32)
        whole = len(audio) - len(audio) % FRAME
        self._pending = audio[whole:]
        return [event for frame in audio[:whole].reshape(-1, FRAME) for event in self._step(frame)]

    def flush(self) -> list[Report]:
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

    def _step(self, frame: Samples) -> list[Report]:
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

    def _continue(self, utterance: _Utterance, frame: Samples, voiced: bool) -> list[Report]:
        utterance.frames.append(frame)
        if not voiced:
            utterance.silence += 1
            return self._pause(utterance)
        resumed, utterance.offered = utterance.offered, None
        utterance.silence = 0
        utterance.meaning = utterance.glimpse = None
        if len(utterance.frames) > _LONGEST:
            # The rest of it is ignored too: its last word is no reply.
            return self._start_again(utterance, overlong=True)
        if len(utterance.frames) % _STREAM_EVERY == 0 and not utterance.overlong:
            self._recognizer.stream(np.concatenate(utterance.frames), utterance.expectation)
        return [Resumed(utterance.prompt)] if resumed else []

    def _pause(self, utterance: _Utterance) -> list[Report]:
        events: list[Report] = []
        wait = _FIRST_PAUSE if utterance.looks < _EARLY_LOOKS else _DOUBTFUL_PAUSE
        if utterance.silence == wait and utterance.meaning is None:
            utterance.meaning = self._look(utterance)
            utterance.addressed |= utterance.meaning.woken
        elif utterance.silence == _GLANCE and self.live and self.interruptible:
            self._glance(utterance)
        if (found := utterance.meaning or utterance.glimpse) is None:
            return events
        if utterance.offered and (utterance.offered != found or found.unfinished):
            utterance.offered = None
            events.append(Resumed(utterance.prompt))
        due = utterance.silence >= _HEAD_START and not utterance.offered
        if due and _is_provisional(found, utterance, self.interruptible):
            utterance.offered = found
            events.append(Provisional(utterance.prompt, found))
        patience = _patience(found, utterance.expectation, self.interruptible)
        if utterance.meaning and utterance.silence >= patience:
            events.append(self._finish(utterance))
        return events

    def _glance(self, utterance: _Utterance) -> None:
        if utterance.glances < _GLANCES and not utterance.overlong:
            utterance.glances += 1
            found = self.read(np.concatenate(utterance.frames), utterance.expectation)
            utterance.glimpse = found if found.sure else None

    def _look(self, utterance: _Utterance) -> Meaning:
        if utterance.overlong:
            return TALK
        utterance.looks += 1
        return self.read(np.concatenate(utterance.frames), utterance.expectation)

    def _finish(self, utterance: _Utterance) -> Heard:
        self._utterance = None
        # The next utterance must not begin with the end of this one.
        while len(self._recent) > utterance.silence:
            self._recent.popleft()
        return Heard(utterance.prompt, utterance.meaning or self._look(utterance))

    def _start_again(self, utterance: _Utterance, *, overlong: bool) -> list[Report]:
        """Ignore what has been said so far, though there has been no pause."""
        assert self._open
        self._utterance = _Utterance(*self._open, frames=list(self._recent), overlong=overlong)
        return [Heard(utterance.prompt, TALK), Began(self._utterance.prompt)]


def _is_rambling(utterance: _Utterance) -> bool:
    return utterance.overlong or (len(utterance.frames) > _RAMBLING and not utterance.addressed)


def _is_provisional(meaning: Meaning, utterance: _Utterance, interruptible: bool) -> bool:
    """A sure reply is at once. A doubtful answer waits, since it may be only half a sentence."""
    if meaning.unfinished or meaning.choice in utterance.expectation.commands:
        return False
    if not utterance.expectation.changeable:
        settled = not meaning.tentative or utterance.silence >= _DOUBTFUL_PAUSE
        return interruptible and meaning.sure and settled
    return meaning.sure or bool(meaning.choice and utterance.silence >= _DOUBTFUL_PAUSE)


def _patience(meaning: Meaning, expectation: Expectation, interruptible: bool) -> int:
    """The silence that ends an utterance which sounds like this so far."""
    if meaning.unfinished:
        return _UNFINISHED_PAUSE
    # Replies can be taken back in the same breath; commands need not wait for that.
    # Nobody is kept waiting by it, if the host can begin its response meanwhile.
    if meaning.choice not in expectation.commands and (expectation.changeable or interruptible):
        return _CHANGEABLE_PAUSE
    return _FIRST_PAUSE if meaning.sure and not meaning.tentative else _DOUBTFUL_PAUSE
