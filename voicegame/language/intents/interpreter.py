"""Weighs what the grammar made of a reply against what the classifier makes of its words."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from voicegame.language.expectation import Expectation, Meaning
from voicegame.language.intents.clauses import without_reason
from voicegame.language.intents.guess import Guess, guess, without_commands
from voicegame.language.intents.labels import CHOOSE, NAME, OFFER, OTHER, RULE_OUT, TALK, UNDECIDED
from voicegame.language.normalise.words import words
from voicegame.language.understanding.understand import addressed_words, understand

if TYPE_CHECKING:
    from voicegame.language.intents.classifier import Classifier

# The chances at which a guess is acted on, is worth a check, and overrules a sure grammar.
_ACCEPT, _CHECK, _OVERRULE = 0.6, 0.4, 0.9
# Less will do when the doubt is not over whether it was talk.
_UNLIKE_TALK, _ACCEPT_UNLIKE_TALK = 0.2, 0.5
# With less chance than this of being talk, it was plainly for the host.
_PLAINLY = 0.1
# A word or two that the grammar does not know gives little to go on, and may be a noise.
_ALONE = 0.75
_MAYBE_A_NAME = 0.1
# In words.
_SHORT, _LONGEST = 2, 40
# Nobody says these, and the classifier would take the "b" of "<b>" for an option.
_MARKUP = frozenset("<>{}\\")


@dataclass(frozen=True)
class Reading:
    """A meaning, or None for table talk, and whether it can be acted on without a check."""

    meaning: Meaning | None
    sure: bool = False


class Interpreter:
    """`classifier` is called only when it is needed, and gives None if it cannot be had."""

    def __init__(self, classifier: Callable[[], "Classifier | None"] = lambda: None) -> None:
        self._classifier = classifier

    def read(self, text: str, expectation: Expectation, heard: Reading) -> Reading:
        """`heard` is what the grammar made of the reply, and is given back if it stands."""
        old = heard.meaning
        if not text or (old and heard.sure and old.choice and _is_bare(text, old)):
            return heard
        if _MARKUP.intersection(text):
            return heard
        said, woken, final = addressed_words(text, expectation)
        if not 0 < len(said) <= _LONGEST or (expectation.asleep and not (woken or final)):
            return heard
        if (classifier := self._classifier()) is None:
            return heard
        if expectation.asleep and not woken:
            expectation = without_commands(expectation)
        addressed = final or len(said) < len(words(text))
        guess_at = partial(guess, classifier, text, expectation=expectation, addressed=addressed)
        guessed = without_reason(guess_at(said), said, expectation, guess_at)
        reading = _weigh(guessed, heard, expectation, len(said))
        if reading is heard or not (reading.meaning or woken):
            return reading
        if not heard.sure and _is_listed(text, expectation):
            # The recogniser knew this phrase, and doubted that it was said.
            return heard
        meaning = reading.meaning or Meaning(None, exact=False, unclear=True)
        return Reading(replace(meaning, woken=woken, final=final), reading.sure)


def _is_listed(text: str, expectation: Expectation) -> bool:
    meaning = understand(text, expectation) if len(words(text)) <= _SHORT + 1 else None
    return bool(meaning and meaning.choice and meaning.exact and _is_bare(text, meaning))


def _is_bare(text: str, meaning: Meaning) -> bool:
    """Whether the text is a word or two, or one phrase of the grammar with nothing round it."""
    said = words(text)
    whole = len(said) <= len(words(meaning.words)) and not any(w.after_pause for w in said)
    return len(said) <= _SHORT or whole


def _weigh(guessed: Guess, heard: Reading, expectation: Expectation, length: int) -> Reading:
    old, new, chance = heard.meaning, guessed.meaning, guessed.chance
    short = length <= _SHORT
    sure = chance >= (_ACCEPT if guessed.chances[TALK] > _UNLIKE_TALK else _ACCEPT_UNLIKE_TALK)
    if old and old.choice and new and _agree(old, guessed):
        if heard.sure or short or not sure or not new.exact:
            return heard
        return Reading(old if old.exact else new, sure=True)
    if _stands(heard, guessed, expectation, short):
        return heard
    if new and chance >= (_ALONE if short and old is None and guessed.label != CHOOSE else _CHECK):
        # Unlisted words may have been misheard, unless they were typed.
        vouched = bool(new.choice) or (expectation.free and heard.sure)
        return Reading(new, sure and new.exact and vouched)
    if guessed.label in (UNDECIDED, RULE_OUT):
        return heard if old and old.hedged else Reading(None)
    if guessed.chances[TALK] < _PLAINLY and not short:
        return Reading(Meaning(None, exact=False, unclear=True))
    return Reading(None)


def _agree(old: Meaning, guessed: Guess) -> bool:
    """A command's details are better found by a template that fits than by the classifier."""
    new = guessed.meaning
    assert new
    fuller = len(new.slots) > len(old.slots)
    differs = old.slots != new.slots if guessed.label == CHOOSE else fuller
    return old.choice == new.choice and not differs


def _stands(heard: Reading, guessed: Guess, expectation: Expectation, short: bool) -> bool:
    """Whether the guess is too weak to take the place of what the grammar found."""
    old, label, chance = heard.meaning, guessed.label, guessed.chance
    if guessed.chances.get(NAME, 0) > _MAYBE_A_NAME and not (old and old.choice):
        return True
    if old is None:
        return False
    if old.choice:
        firm = heard.sure or short
        unknown = old.choice not in guessed.known or (firm and label in (OFFER, NAME, OTHER))
        return unknown or chance < (_OVERRULE if firm else _ACCEPT)
    if not expectation.free:
        return False
    if label == OFFER:
        return short or guessed.meaning is None or (old.hedged and chance < _OVERRULE)
    # Any word or two may be a name or an answer.
    return chance < (_OVERRULE if short and not guessed.meaning else _CHECK)
