"""From Whisper's readings of an utterance to the chance of each thing that it could mean.

Nothing here knows which answer is right. The weights are fitted by benchmarks/calibrate.py.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from voicegame.language.expectation import Expectation, Meaning
from voicegame.language.understanding.understand import understand
from voicegame.speech.recognizers.likeness import letters
from voicegame.speech.recognizers.whisper.search import Reading, Readings

# Free readings that are worth the cost of understanding.
_CONSIDERED = 6
# The log-odds of a meaning that the first model did not think of.
_UNTHOUGHT = -6.0
# Decibels over the room. Beyond the second, a voice is as clear of a murmur as it need be.
_BURIED, _CLEAR = 3.0, 11.0


class Evidence(NamedTuple):
    """What speaks for one meaning, or against it. Scores are in nats."""

    constant: float
    # The summed probability of its readings, and how near that is to certainty.
    score: float
    certainty: float
    # The best reading of all: where everything is unclear, a low score says less.
    best: float
    # Its lead over the best reading that means nothing.
    lead: float
    # Whisper's belief that there are any words at all.
    speech: float
    # The share of its score that comes from the phrase alone, without padding.
    bare: float
    # How much longer the utterance lasts than the words would.
    overrun: float
    # How far it falls short of standing clear of the room, as the murmur of a café does.
    buried: float
    # Words in Whisper's prompt get a fair score from any noise, so a low one counts for more.
    hinted: float
    hinted_score: float
    inexact: float
    open_question: float
    # Commands are rarer than replies, but a long one is seldom said by chance.
    command: float
    command_length: float
    # Talk seldom comes near the wake phrase and a whole request together.
    request_length: float
    # The log-odds that the first model gave it, when this is the second.
    first_opinion: float


ADAPTED = Evidence(
    constant=0.16,
    score=0.75,
    certainty=1.17,
    best=-0.35,
    lead=0.29,
    speech=3.99,
    bare=0.28,
    overrun=-0.15,
    buried=-0.86,
    hinted=-0.18,
    hinted_score=-0.2,
    inexact=-4.38,
    open_question=-0.28,
    command=1.03,
    command_length=2.38,
    request_length=3.18,
    first_opinion=0.0,
)
# For the published tiny as the first model, and for base as the second.
FIRST = Evidence(
    constant=0.7,
    score=0.55,
    certainty=1.72,
    best=-0.24,
    lead=0.13,
    speech=3.97,
    bare=0.26,
    overrun=-0.25,
    buried=-1.05,
    hinted=1.37,
    hinted_score=0.41,
    inexact=-2.51,
    open_question=-0.88,
    command=-0.4,
    command_length=1.69,
    request_length=2.98,
    first_opinion=0.0,
)
SECOND = Evidence(
    constant=1.09,
    score=0.45,
    certainty=-0.44,
    best=-0.28,
    lead=0.29,
    speech=7.64,
    bare=-0.02,
    overrun=-0.25,
    buried=-0.76,
    hinted=0.89,
    hinted_score=0.29,
    inexact=-4.37,
    open_question=-0.3,
    command=0.19,
    command_length=1.03,
    request_length=4.28,
    first_opinion=0.42,
)


@dataclass(frozen=True)
class Candidate:
    text: str
    meaning: Meaning
    evidence: Evidence


@dataclass(frozen=True)
class Opinion:
    """What one model makes of an utterance."""

    readings: Readings
    candidates: list[Candidate]
    log_odds: list[float]

    @property
    def favourite(self) -> tuple[float, Candidate | None]:
        """With its chance. The candidates compete with each other, and with meaning nothing."""
        if not self.candidates:
            return 0.0, None
        odds = np.exp(self.log_odds)
        return float(odds.max() / (1 + odds.sum())), self.candidates[odds.argmax()]

    def of(self, meaning: Meaning) -> float:
        for candidate, log_odds in zip(self.candidates, self.log_odds, strict=True):
            if _sense(candidate.meaning) == _sense(meaning):
                return max(log_odds, _UNTHOUGHT)
        return _UNTHOUGHT


def interpret(readings: Readings, expectation: Expectation) -> Readings:
    """The readings that matter, with a meaning for the free ones that have one."""
    kept = []
    meanings: dict[str, Meaning | None] = {}
    for reading in readings.likeliest:
        if reading.meaning:
            kept.append(reading)
        elif reading.text in meanings or len(meanings) < _CONSIDERED:
            if reading.text not in meanings:
                meanings[reading.text] = understand(reading.text, expectation)
            kept.append(replace(reading, meaning=meanings[reading.text]))
    return replace(readings, likeliest=kept)


def weigh(
    readings: Readings, expectation: Expectation, weights: Evidence, first: Opinion | None = None
) -> Opinion:
    """Finds a candidate for each choice that some interpreted reading names."""
    groups: dict[object, list[Reading]] = {}
    unmeant = -np.inf
    for reading in readings.likeliest:
        if reading.meaning and reading.meaning.choice is not None:
            groups.setdefault(_sense(reading.meaning), []).append(reading)
        else:
            unmeant = max(unmeant, reading.score)
    found = [_candidate(group, readings, unmeant, expectation, first) for group in groups.values()]
    return Opinion(readings, found, [float(np.dot(each.evidence, weights)) for each in found])


def _sense(meaning: Meaning) -> object:
    return meaning.choice, meaning.slots


def _candidate(
    group: list[Reading],
    readings: Readings,
    unmeant: float,
    expectation: Expectation,
    first: Opinion | None,
) -> Candidate:
    exact = [reading for reading in group if reading.meaning and reading.meaning.exact]
    chosen = exact[0] if exact and exact[0].score > group[0].score - 3 else group[0]
    meaning = chosen.meaning
    assert meaning
    score = _total(reading.score for reading in group)
    bare = _total(reading.score for reading in exact if _is_bare(reading))
    length = len(letters(chosen.text))
    waking = expectation.asleep and meaning.woken
    command = meaning.choice in expectation.commands and not waking
    hinted = letters(meaning.words) in map(letters, expectation.hint)
    evidence = Evidence(
        constant=1,
        score=score,
        certainty=-np.log(max(1 - np.exp(score), 0.05)),
        best=readings.likeliest[0].score,
        lead=min(max(score - unmeant, 0), 4),
        speech=readings.speech,
        bare=max(bare - score, -4),
        overrun=max(np.log(readings.seconds / (0.7 + 0.06 * length)), 0),
        buried=float(np.interp(readings.prominence, (_BURIED, _CLEAR), (2, 0))),
        hinted=hinted,
        hinted_score=hinted * score,
        inexact=not meaning.exact,
        open_question=expectation.free,
        command=command,
        command_length=command * _size(length),
        request_length=waking * _size(len(letters(meaning.words))),
        first_opinion=first.of(meaning) if first else 0,
    )
    return Candidate(chosen.text, meaning, evidence)


def _size(length: int) -> float:
    """Nought for a word of four letters."""
    return float(np.log(min(length + 1, 24) / 5))


def _total(scores: Iterable[float]) -> float:
    return float(np.logaddexp.reduce([-np.inf, *scores]))


def _is_bare(reading: Reading) -> bool:
    meaning = reading.meaning
    assert meaning
    return meaning.woken or meaning.final or letters(reading.text) == letters(meaning.words)
