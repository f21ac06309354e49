"""Reads prompts/examples, and fills in an example as it might be said at a kind of prompt."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from rapidfuzz import fuzz, process

from rigs.table import prompts
from voicegame import folders
from voicegame.conversation.listening import number_slot
from voicegame.language.expectation import Choice, Expectation, Slot
from voicegame.language.normalise.phonetics import sound

FOLDER = folders.shipped("prompts") / "examples"
PLAYERS = ("Priya", "Oliver", "Megan")
_CARS = ("Bentley", "Toyota", "Peugeot")
_PLACES = (("first",), ("second", "middle"), ("third", "last"))
_BY_PLACE = ("the first one", "the second one", "the last one")
# Sections that hold words to put into or round the examples.
_PARTS = ("before", "after", "excuse", "aside", "names")


@dataclass(frozen=True)
class Example:
    label: str
    scenes: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Scene:
    """A kind of prompt: some sets of three options, and the replies that list them."""

    options: tuple[tuple[str, ...], ...] = ()
    replies: tuple[str, ...] = ()
    # The options are literal phrases, with these templates each.
    places: tuple[tuple[str, ...], ...] = ()

    @cached_property
    def expectation(self):
        phrases = prompts().phrases
        literal = (
            Choice(option, (option,), tuple(t for key in keys for t in phrases.replies[key]))
            for option, keys in zip(
                self.options[0] if self.places else (), self.places, strict=False
            )
        )
        slots = (
            *(Slot(name, tuple(values.items())) for name, values in phrases.slots.items()),
            Slot("player", tuple((name, (name,)) for name in PLAYERS)),
            number_slot("pick", range(1, 4)),
            number_slot("die", range(1, 7)),
        )
        return Expectation((*literal, *prompts().replies(*self.replies)), slots)

    @cached_property
    def _words(self):
        return {word for each in self.options for word in " ".join(each).lower().split()} - {"the"}

    def overlaps(self, text):
        named = "P" in text.split() or "P," in text.split()
        return not self._words.isdisjoint(re.findall(r"\w+", text.lower())) or (
            named and PLAYERS in self.options
        )


SCENES = {
    "roll": Scene(),
    "die": Scene((("four", "two", "six"), ("five", "one", "three")), ("die", "rolled")),
    "pick": Scene((("one", "two", "three"), ("one", "two", "three"), _BY_PLACE), ("pick",)),
    "answer": Scene((_CARS, _CARS, _BY_PLACE), places=_PLACES),
    "open": Scene(),
    "cool_wall": Scene((("cool", "uncool", "sub-zero", "seriously uncool"),), places=((),) * 4),
    "opponent": Scene((PLAYERS,), ("opponent",), ((),) * 3),
    "player": Scene((PLAYERS,), ("player",), ((),) * 3),
    "column": Scene((("speed", "handling", "coolness"),), ("column",)),
    "length": Scene((("quick", "standard", "long"), ("short", "normal", "long")), ("length",)),
    "confirm": Scene((_CARS,), places=_PLACES),
    "topic": Scene((("engines", "history", "films"),), ("pick",), ((),) * 3),
    "pace": Scene((("brake", "flat out"),), ("brake", "flat_out")),
    "rules": Scene((("party", "classic"),), ("which_rules",)),
    "name": Scene(),
    "children": Scene(),
    "request": Scene(),
    "paused": Scene(),
    "wake": Scene(),
}
_GROUPS = {
    "": tuple(SCENES),
    "options": tuple(name for name in SCENES if SCENES[name].options and name != "confirm"),
}


@cache
def _sections():
    found = []
    for path in sorted(FOLDER.glob("*.txt")):
        label, scenes = None, ()
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if heading := re.fullmatch(r"\[([^@]+?)(?: @ (.+))?\]", line):
                label, kinds = heading[1], (heading[2] or "").split(" ")
                barred = {kind[1:] for kind in kinds if kind.startswith("-")}
                wanted = [kind for kind in kinds if not kind.startswith("-")] or [""]
                scenes = [one for kind in wanted for one in _GROUPS.get(kind, (kind,))]
                scenes = tuple(one for one in scenes if one not in barred)
                if unknown := {*scenes, *barred} - {*SCENES}:
                    raise ValueError(f"{path}, line {number}: no prompt is called {unknown.pop()}.")
            elif line.strip() and not line.startswith("#"):
                if label is None:
                    raise ValueError(f"{path}, line {number}: put a [label] above the examples.")
                found.append(Example(label, scenes, line.strip()))
    return list(dict.fromkeys(found))


def examples():
    return [example for example in _sections() if example.label not in _PARTS]


@cache
def _part(name):
    return [example.text for example in _sections() if example.label == name]


@cache
def _answers():
    return sorted(
        {one for card in prompts().box.questions for one in (*card.answers, *card.decoys)}
    )


def padding(label, chance):
    """Words to go before and after an example. Only a command comes with an excuse."""
    before, after = chance.choice(_part("before")), chance.choice(_part("after"))
    ways = [(before, ""), (before, ""), ("", after), (before, after)]
    if label in (*prompts().phrases.commands, "roll"):
        excuse = chance.choice(_part("excuse"))
        ways += [(excuse, ""), ("", excuse)]
    return chance.choice(ways)


def with_aside(text, chance):
    """A clause more, which does not change whom a sentence is for."""
    aside = chance.choice(_part("aside"))
    return f"{text}, {aside}" if chance.random() < 0.7 else f"{aside}, {text}"


def with_remark(text, chance):
    """People give their reason for a request, and it may be about anything."""
    remark = chance.choice(_remarks())
    joint = chance.choice((",", ",", ",", ", so", ", and"))
    return f"{text}, {remark}" if chance.random() < 0.5 else f"{remark}{joint} {text}"


@cache
def _remarks():
    """Talk that tells of something, and asks nothing of anybody."""
    telling = re.compile(r"(i|we|my|our|the|it|there|he|she|they|somebody|someone|this)\b[^,A-Z]*")
    return [e.text for e in _sections() if e.label == "talk" and telling.fullmatch(e.text)]


def misheard(text, chance):
    """As a recogniser might write it in noise: a word wrong, and perhaps no commas."""
    said = text.split()
    at = chance.randrange(len(said))
    if said[at].isalpha() and said[at].islower():
        said[at] = chance.choice(_sounding_like(said[at]))
    return " ".join(said).replace(",", chance.choice((",", ",", "")))


@cache
def _sounding_like(word):
    sounds = _word_sounds()
    return [near for *_, near in process.extract(sound(word), sounds, scorer=fuzz.ratio, limit=8)]


@cache
def _word_sounds():
    texts = [card.question.lower() for card in prompts().box.questions]
    texts += [example.text for example in _sections() if example.label == "talk"]
    return {word: sound(word) for word in sorted({*re.findall(r"\b[a-z]{2,}", " ".join(texts))})}


def filled(text, scene, chance):
    """The text with its capital letters filled in, and where the last X or A then stands."""
    listed = chance.choice(SCENES[scene].options or (_CARS,))
    listed = chance.sample(listed, min(len(listed), 3))
    # Where there are only two options, the third is the second again.
    listed += listed[1:] * (3 - len(listed))
    if scene == "open":
        listed = chance.sample(_answers(), 3)
    values = dict(zip("XYZ", listed, strict=True))
    values |= dict(zip("PQ", chance.sample(PLAYERS, 2), strict=True))
    values |= dict(zip("AB", chance.sample(_answers(), 2), strict=True))
    values |= dict(zip("NMO", chance.sample(_part("names"), 3), strict=True))
    result, span = "", (0, 0)
    for piece in re.split(r"\b([XYZPQABNMO])\b", text):
        if piece in ("X", "A"):
            span = len(result), len(result) + len(values[piece])
        result += values.get(piece, piece)
    return result, span
