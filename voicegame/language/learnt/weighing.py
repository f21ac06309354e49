"""What to do about a reply, given the grammar's reading and the sentence model's guesses.

The more that a mistake would cost, the surer the host must be.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from voicegame.language.expectation import ASKING, TALK, UNCLEAR, Expectation, Meaning
from voicegame.language.learnt import labels
from voicegame.language.learnt.labels import Guess
from voicegame.language.normalise.phonetics import pronunciations
from voicegame.language.normalise.words import Word, words
from voicegame.language.understanding.understand import addressed_words

if TYPE_CHECKING:
    from voicegame.language.learnt.classifier import Classifier

# The chance that is worth a check, and those that are needed to act.
_CHECK = 0.4
_TELLING, _CHOICE, _ANSWER, _PASS, _POINTS, _DRASTIC = 0.5, 0.6, 0.65, 0.75, 0.8, 0.9
# For an option that was chosen with none of its words.
_INFERRED = 0.8
# Nobody called the host by name, and the others in the room get asked things too.
_OVERHEARD = 0.8
# For a remark that names the host.
_NAMED = 0.25
# How much likelier a guess becomes when the grammar agrees: surely, or doubtfully.
_SURE, _DOUBTFUL = 5, 2
# Above this chance of being talk, a typed line gets silence. Below the second, speech does not.
_CHATTER, _PLAINLY = 0.7, 0.1
# In words.
_SHORT = 2
_QUESTIONING = ("is", "are", "do", "does", "did", "what", "why", "who", "which")
# Nobody says these, and the model would take the "b" of "<b>" for an option.
_MARKUP = frozenset("<>{}\\")


class Transcript(NamedTuple):
    text: str
    # Its share of the recogniser's belief.
    share: float = 1.0


class Utterance(NamedTuple):
    # The likeliest first. There are none if the words may be only a noise.
    transcripts: Sequence[Transcript]
    spoken: bool = False
    # Words that no grammar lists were made out well enough to be marked.
    clear: bool = True

    @property
    def text(self) -> str:
        return self.transcripts[0].text if self.transcripts else ""


def learnt(
    load: Callable[[], "Classifier | None"], utterance: Utterance, at: Expectation, heard: Meaning
) -> Meaning:
    """`heard` is what the grammar made of the reply, and is given back if it stands."""
    text, unknown = utterance.text, heard if utterance.spoken or heard.heeded else UNCLEAR
    said, woken, final = addressed_words(text, at)
    if _MARKUP & {*text} or _is_bare(said, heard):
        return unknown
    if not said or (at.asleep and not (woken or final)):
        return unknown
    if at.numeric and all(word.number for word in said):
        return Meaning(None, words=text, woken=woken).checked(utterance.clear)
    if (classifier := load()) is None:
        return unknown
    if heard.choice in at.commands and heard.choice not in classifier.labels:
        return heard
    if at.asleep and not woken:
        at = at.without_commands()
    addressed = final or len(said) < len(words(text))
    readings = [
        (share, classifier.guess(each, addressed_words(each, at)[0], at, addressed))
        for each, share in utterance.transcripts
    ]
    # The grammar takes a negation for a change of mind, so there it has no say.
    denied = any(word.text in ("not", "never") for word in said)
    guesses = _pooled(readings, TALK if denied else heard, at)
    best, short = guesses[0], len(said) <= _SHORT
    talk = sum(one.chance for one in guesses if one.label == labels.TALK)
    if not best.meaning or best.meaning.choice == labels.OTHER:
        # The doubt may be only between talk and one thing worth a check.
        best = next((one for one in guesses[1:2] if _is_worth_a_check(one, at)), best)
    if addressed and best.label == labels.TALK and guesses[1:] and _is_a_remark(guesses[1]):
        best = replace(guesses[1], chance=guesses[1].chance + talk)
    if best.stray and at.numeric and not any(word.number for word in said):
        asked = (
            one for one in guesses if one.label.startswith(ASKING) and one.label != labels.OTHER
        )
        best = next((replace(one, chance=_TELLING) for one in asked if one.chance > _PLAINLY), best)
    meaning = _decided(best, utterance, at, for_host=addressed or not utterance.spoken)
    # Such a sentence is as often about a move as a way of making it.
    asks = said[0].text in _QUESTIONING and not at.changeable
    if meaning and at.offers(meaning.choice) and (denied or asks) and best.chance < _DRASTIC:
        meaning = meaning.checked()
    if meaning and _is_unknown_word(text) and _needs_its_sense(best) and not _agree(heard, meaning):
        return unknown
    # A word or two is too little to suggest an option that it does not name.
    if meaning and (meaning.sure or not (short and best.inferred)):
        sure = meaning.sure and not (short and utterance.spoken and not _agree(heard, meaning))
        kept = heard if heard.exact and heard.choice and _agree(heard, meaning) else meaning
        # A word or two that the grammar does not know may be a noise.
        sure = sure or (meaning.sure and utterance.clear)
        return replace(kept, woken=woken, final=final).checked(sure)
    if best.label in (labels.UNDECIDED, labels.RULE_OUT) and best.chance > _TELLING:
        return heard if heard.hedged else TALK
    if utterance.spoken:
        plainly = woken or (talk < _PLAINLY and not short and utterance.clear)
    else:
        plainly = woken or short or talk < _CHATTER
    return replace(UNCLEAR, woken=woken) if plainly else TALK


def names_in(classifier: "Classifier | None", text: str, at: Expectation) -> list[str] | None:
    """The names to seat, if the model is sure of them, or sure that there are none."""
    if classifier is None or at.kind != "name" or _MARKUP & {*text}:
        return None
    guesses = classifier.guess(text, addressed_words(text, at)[0], at, False)
    found = next((one for one in guesses if one.label == labels.NAME), Guess(labels.NAME, 0))
    if found.chance < _PLAINLY:
        return []
    return list(found.names) if found.names and found.chance > _DRASTIC else None


def _is_bare(said: Sequence[Word], meaning: Meaning) -> bool:
    """Whether it is a phrase of the grammar, with a word of padding at most."""
    whole = len(said) <= len(words(meaning.words)) and not any(w.after_pause for w in said[1:])
    return bool(meaning.choice and meaning.exact and (whole or len(said) <= _SHORT))


def _is_unknown_word(text: str) -> bool:
    """The model would find a meaning in its syllables."""
    word = text.strip(" .,!?").casefold()
    return " " not in word and not pronunciations(word)


def _needs_its_sense(guess: Guess) -> bool:
    """Whether it would change the game on the strength of what the word means."""
    spelt = guess.label in (labels.CHOOSE, labels.OFFER, labels.NAME) and not guess.inferred
    return not (spelt or guess.label.startswith(ASKING))


def _agree(heard: Meaning, guessed: Meaning) -> bool:
    """A template that fits is better at a command's details, unless the model found more."""
    if guessed.choice is None:
        return heard.choice is None and heard.heeded and not heard.hedged
    return heard.choice == guessed.choice and set(guessed.slots) <= set(heard.slots)


def _pooled(
    readings: Sequence[tuple[float, Sequence[Guess]]], heard: Meaning, at: Expectation
) -> list[Guess]:
    """One guess for each thing that may be meant, the likeliest first."""
    pooled: dict[object, Guess] = {}
    for share, guesses in readings:
        for guess in guesses:
            meaning, chance = guess.meaning, guess.chance * share
            if meaning and _agree(heard, meaning):
                chance *= _SURE if heard.sure and heard.choice else _DOUBTFUL
            elif meaning and at.free and guess.label == labels.OFFER and at.offers(heard.choice):
                chance *= _SURE if heard.choice not in ("pass", "unsure") else 1
            key = (meaning.choice, meaning.slots) if meaning and meaning.choice else guess.label
            # That it is a question for the host is surer than which question.
            key = ASKING if guess.label.startswith(ASKING) else key
            old = pooled.get(key)
            pooled[key] = replace(old or guess, chance=chance + (old.chance if old else 0))
    total = sum(guess.chance for guess in pooled.values())
    shares = (replace(guess, chance=guess.chance / total) for guess in pooled.values())
    return sorted(shares, key=lambda guess: -guess.chance)


def _needed(guess: Guess, at: Expectation) -> float:
    name = guess.label.removeprefix("request:")
    if guess.label in labels.DRASTIC:
        return _DRASTIC
    if guess.label in (labels.GIVE, *labels.GIVING) or name in ("got_right", "target", "crossed"):
        return _POINTS
    if name in labels.TELLING or guess.label.startswith(ASKING):
        return _TELLING
    if guess.inferred:
        return _INFERRED
    answering = at.changeable and guess.label in (labels.CHOOSE, labels.OFFER, labels.RULE_OUT)
    return _PASS if name == "pass" else _ANSWER if answering else _CHOICE


def _is_worth_a_check(guess: Guess, at: Expectation) -> bool:
    meaning = guess.meaning
    replying = meaning and (meaning.choice is None or at.offers(meaning.choice))
    return bool(replying and guess.chance >= _CHECK)


def _is_a_remark(guess: Guess) -> bool:
    """Whether talk that names the host may be for it. An answer to it changes nothing."""
    return guess.label.startswith(ASKING) and guess.chance >= _NAMED


def _decided(guess: Guess, utterance: Utterance, at: Expectation, for_host: bool) -> Meaning | None:
    meaning, needed = guess.meaning, _needed(guess, at)
    if meaning is None or guess.chance < _CHECK:
        return None
    if guess.label.startswith(ASKING):
        return meaning if guess.chance >= (needed if for_host else _OVERHEARD) else None
    if meaning.choice is None and not at.free:
        # An answer that is not on offer is never put right for them.
        return replace(meaning, hedged=True) if guess.chance >= needed and for_host else None
    if not for_host and meaning.choice in at.commands:
        needed = max(needed, _OVERHEARD)
    made_out = meaning.choice is not None or (utterance.clear and (for_host or not guess.stray))
    return meaning.checked(guess.chance >= needed and meaning.exact and made_out)
