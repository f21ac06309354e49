"""The one place where words become meaning, whether they were spoken or typed."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from voicegame.language.expectation import (
    TALK,
    THEN,
    UNCLEAR,
    Decision,
    Expectation,
    Hypotheses,
    Meaning,
)
from voicegame.language.grammar.templates import Matcher, template_tree
from voicegame.language.introductions.naming import introduced, with_people
from voicegame.language.introductions.vocabulary import FIRST_NAMES
from voicegame.language.judge import quantity
from voicegame.language.learnt.labels import OTHER
from voicegame.language.learnt.weighing import Transcript, Utterance, learnt, names_in
from voicegame.language.normalise.words import words
from voicegame.language.understanding.segments import LONGEST_REPLY, typed_exactly
from voicegame.language.understanding.understand import understand

if TYPE_CHECKING:
    from voicegame.language.learnt.classifier import Classifier

# No name or open answer is longer, unless the card itself lists it.
_MOST_FREE_WORDS = 4
# Aloud, a dictated command needs this many words of its own: "add salt" is likelier to be talk.
_UNMISTAKABLE = 3
_AND_A_GAME = re.compile(r"(.+)(?:[,.]| and) (.*\b(?:quiz|game|rules)\b.*)", re.IGNORECASE)
_GAMES = ("quiz", "reader", "choose_rules", "length", "length_and_rules")
# The host says names and open answers back, to children, and any word can be misheard.
_SWEARING = re.compile(
    r"""\b(\w*fuck\w*|(bull)?shit(s|e|ty|ting)?|cunts?|twats?|wank(er|ing)?s?|bitch(es)?|bastards?
    |bollocks|(arse|ass)holes?|dickheads?|piss(ed|ing)?|nigg(a|er)s?)\b[,.!?]*\s*""",
    re.IGNORECASE | re.VERBOSE,
)


class Interpreter:
    """`classifier` is called only when it is needed, and gives None if it cannot be had."""

    def __init__(self, classifier: Callable[[], "Classifier | None"] = lambda: None) -> None:
        self._classifier = classifier

    def prepare(self, expectation: Expectation) -> None:
        """Builds its tables for a prompt, while the host talks."""
        understand("well, roll on", expectation)
        _listed(expectation)
        self._classifier()

    def read(self, hypotheses: Hypotheses, expectation: Expectation) -> Meaning:
        """Never depends on which answer is right."""
        if hypotheses.sound:
            heard, utterance = _hear(hypotheses, expectation)
        elif choice := typed_exactly(text := hypotheses.ranked[0].text, expectation.choices):
            heard = Meaning(choice.name, words=text, heard=text)
            return replace(heard, option=_option(heard, expectation))
        else:
            text = dict(expectation.keys).get(text) or _SWEARING.sub("", text).strip()
            heard = _as_written(text, replace(expectation, asleep=False))
            utterance = Utterance([Transcript(text)])
        both = expectation.naming and self._names_and_game(utterance, expectation)
        meaning = both or self._mean(heard, utterance, expectation)
        # A sentence that plainly answers the prompt is as complete as the bare word would be.
        whole = meaning.sure and meaning.choice is not None and expectation.offers(meaning.choice)
        return replace(
            meaning,
            option=_option(meaning, expectation),
            heard=meaning.heard or utterance.text or heard.heard,
            unfinished=heard.unfinished,
            tentative=heard.tentative or not (meaning == heard or whole),
        )

    def _mean(self, heard: Meaning, utterance: Utterance, expectation: Expectation) -> Meaning:
        """`heard` is what the grammar made of the words."""
        text, spoken = utterance.text or heard.heard, utterance.spoken
        # Typing needs no wake phrase.
        awake = expectation if spoken else replace(expectation, asleep=False)
        plain = _by_grammar(heard, awake, spoken)
        meaning = plain if plain.people else learnt(self._classifier, utterance, awake, plain)
        if not expectation.asleep:
            settled = expectation.offers(meaning.choice) or (meaning is plain and _is_listed(plain))
            if expectation.beneath and not settled:
                meaning = self._beneath(text, utterance, meaning, expectation)
            if expectation.naming:
                names = names_in(self._classifier(), heard.heard, expectation)
                meaning = with_people(heard.heard, meaning, expectation, names)
        if expectation.numeric and meaning.choice == OTHER and any(w.number for w in words(text)):
            return UNCLEAR
        if expectation.numeric and meaning.choice is None and meaning.heeded and meaning.words:
            return _with_number(meaning, text, expectation.question)
        return _with_player(meaning, text, expectation)

    def _names_and_game(self, utterance: Utterance, expectation: Expectation) -> Meaning | None:
        """People say who is playing and ask for a game in one breath."""
        if not (halves := _AND_A_GAME.fullmatch(utterance.text[:LONGEST_REPLY])):
            return None
        who, game = (
            self._mean(
                _as_written(half, expectation),
                utterance._replace(transcripts=[Transcript(half)]),
                expectation,
            )
            for half in halves.groups()
        )
        then = ((THEN, game.choice), *game.slots) if game.choice in _GAMES and game.sure else ()
        # "And Sam, who loves this game" is still about the players.
        named = not then and game.people and game.people.names
        return replace(who, slots=then) if who.people and not named else None

    def _beneath(
        self, text: str, utterance: Utterance, now: Meaning, expectation: Expectation
    ) -> Meaning:
        """The words as a reply to the prompt that was interrupted, if they are one."""
        earlier = expectation.beneath
        assert earlier
        if now.decision == Decision.UNCLEAR or not utterance.spoken:
            # It was plainly for the host, and so needs no wake phrase.
            earlier = replace(earlier, asleep=False)
        meaning = self._mean(_as_written(text, earlier), utterance, earlier)
        # "Hazard" alone may be the answer to an open question.
        distinct = not expectation.free or meaning.woken or meaning.slots
        return meaning if earlier.offers(meaning.choice) and distinct else now


def _hear(hypotheses: Hypotheses, expectation: Expectation) -> tuple[Meaning, Utterance]:
    # It needs numpy, which a typed game can start without.
    from voicegame.language.confidence import decide, opinion_of

    def clean(found: Hypotheses) -> Hypotheses:
        again = found.second_opinion
        ranked = (
            one if one.listed else one._replace(text=_SWEARING.sub("", one.text).strip())
            for one in found.ranked
        )
        return Hypotheses(tuple(ranked), found.sound, (lambda: clean(again())) if again else None)

    opinion = opinion_of(clean(hypotheses), expectation)
    transcripts = [Transcript(*each) for each in opinion.transcripts]
    return decide(opinion, expectation), Utterance(transcripts, True, opinion.clear)


def _as_written(text: str, expectation: Expectation) -> Meaning:
    meaning = understand(text, expectation)
    return replace(
        meaning.checked(meaning.exact or expectation.free) if meaning else TALK, heard=text
    )


def _is_listed(meaning: Meaning) -> bool:
    return bool(meaning.choice and meaning.exact)


def _by_grammar(heard: Meaning, expectation: Expectation, spoken: bool) -> Meaning:
    """With the commands that take dictation, and without what is only table talk."""
    if heard.choice if spoken else _is_listed(heard):
        return heard
    if (heard.heeded or not expectation.asleep) and (
        command := _dictated(heard.heard, expectation, spoken)
    ):
        # A newcomer's name is read back, which is check enough.
        return command.checked(not spoken or heard.sure or command.choice == "join")
    if not spoken or heard.woken or heard.final:
        return heard
    long = len(heard.words.split()) > _MOST_FREE_WORDS
    return TALK if (not expectation.changeable if heard.hedged else long) else heard


def _dictated(text: str, expectation: Expectation, spoken: bool) -> Meaning | None:
    """A request with words in it that no grammar could list, such as "Cy wants to join"."""
    written = " ".join(text.replace(",", " ").strip(" .!").split())
    woken = re.match(f"(?:{'|'.join(map(re.escape, expectation.wake))})\\W+", written, re.I)
    said = written[woken.end() if woken else 0 :].split()
    players = {name.casefold(): name for name in expectation.players}
    for command in expectation.dictated if said and len(text) <= LONGEST_REPLY else ():
        matches = Matcher(said).matches(template_tree(command.templates), 0)
        readings = [dict(match.slots) for match in matches if match.end == len(said)]
        # Shortest first, so that "add Cy to the game" does not name somebody "Cy to the game".
        for slots in sorted(readings, key=lambda slots: len("".join(slots.values()))):
            own_words = len(said) - len(" ".join(slots.values()).split())
            if "player" in slots:
                slots["player"] = players.get(slots["player"].casefold(), "")
            if not (all(slots.values()) and (woken or not spoken or own_words >= _UNMISTAKABLE)):
                continue
            if "name" not in slots:
                return Meaning(command.name, tuple(slots.items()), written)
            name, joining = slots["name"], command.name == "join"
            # "Add Cy" is a request, but "add water" may be an answer.
            known = name[0].isupper() or name.casefold() in FIRST_NAMES
            if joining and expectation.changeable and not known:
                return None
            people = introduced(name, expectation)
            people = people if joining and people.names[1:] else introduced(name, expectation, True)
            slots["name"] = next(iter(people.names), "")
            return Meaning(command.name, tuple(slots.items()), written, people=people)
    return None


def _with_number(meaning: Meaning, text: str, question: str) -> Meaning:
    # The model may have marked only a part of a long number, or of "a few hundred".
    marked = re.search(rf"(\w+ )?{re.escape(meaning.words)}", text)
    whole, part = quantity(text, question), quantity(meaning.words, question)
    part = part if not marked or quantity(marked[0], question) is not None else None
    if (value := part if whole is None else whole) is None:
        return TALK if meaning.decision == Decision.CONFIRM else UNCLEAR
    meaning = meaning if part in (None, value) else meaning.checked()
    return replace(meaning, slots=(("number", f"{round(value, 3):.15g}"),), hedged=False)


def _with_player(meaning: Meaning, text: str, expectation: Expectation) -> Meaning:
    slots, choices = dict(meaning.slots), (expectation.beneath or expectation).choices
    for name in expectation.players if expectation.free and expectation.changeable else ():
        if meaning.heeded and re.search(rf"(?i)(?<!\w){re.escape(name)} here\b", text):
            return replace(meaning, slots=(*meaning.slots, ("speaker", name)))
    if "player" not in slots and any(one.personal for one in choices if one.name == meaning.choice):
        for name in expectation.players:
            if name not in slots.values() and re.search(
                rf"(?i)(?<!\w){re.escape(name)}(?!\w)", text
            ):
                return replace(meaning, slots=(*meaning.slots, ("player", name)))
    return meaning


def _option(meaning: Meaning, expectation: Expectation) -> str | None:
    literal = any(one.name == meaning.choice and one.phrases for one in expectation.choices)
    # At an open question, to name a listed answer would give it away.
    if meaning.choice is None or (expectation.free and literal):
        return None
    values = [value for _, value in meaning.slots]
    if expectation.offers(meaning.choice) and len(values) == 1 and values[0] in expectation.options:
        return values[0]
    for option, one in _listed(expectation):
        if one and one.choice == meaning.choice and set(one.slots) <= set(meaning.slots):
            return option
    return "pass" if meaning.choice == "unsure" else meaning.choice.split(":", 1)[-1]


@lru_cache(maxsize=4)
def _listed(expectation: Expectation) -> list[tuple[str, Meaning | None]]:
    awake = replace(expectation, asleep=False)
    return [(one, understand(one, awake)) for one in awake.options]
