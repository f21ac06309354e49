"""Turns examples into things said at prompts. Every round says them differently."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from training.sentences import examples as reading
from training.sentences import wording
from training.sentences.examples import Card, Example, is_held_out
from training.sentences.scenes import PHRASES, SCENES, expectation, suited
from voicegame.language.expectation import Expectation
from voicegame.language.introductions.vocabulary import FIRST_NAMES
from voicegame.language.learnt.details import phrases
from voicegame.language.learnt.inputs import Option, options
from voicegame.language.learnt.labels import CHOOSE, GIVE, GIVING, NAME, OFFER, PLACES, STRAY, TALK
from voicegame.language.normalise.lexicon import OPENERS
from voicegame.language.normalise.words import Word, words

_PARTS = ("before", "after", "excuse", "aside", "names", "word names", "negation", "retraction")
_AWARD_PARTS = ("award", "more", "gains", "to", "losses", "from", "lists", "reason")
_SIGNS = {GIVE: "+", "request:transfer": ">", "request:take": "-"}
_SIGNS |= {"give_points": "+", "take_points": "-"}
# Said with "don't" before them, these ask for nothing.
_DENIABLE = (
    "roll|undo that|undo|quit|quit the game|pause|pause the game|pass|skip it|skip P|start again"
    "|restart the game|end the game|go back|remove P|take that back|stop the game|start a new game"
    "|finish the game|give us a clue|turn it up|turn it down|roll the dice|cancel that|give up"
)
_PLENTIFUL = (TALK, CHOOSE, OFFER, "ask:")
_BY_PLACE = ("the {} one", "the {} one", "the {}", "{} one", "the {} answer")
_ORDINALS = ("first", "second", "third", "fourth")
# How many of each in a round. A label with few examples is said at least _FEWEST times.
_FEWEST, _AT_CARDS, _AWARDS, _DENIALS, _SWAPS = 30, 1500, 1800, 250, 700
_LONE = 1500
_REPEATS = {"awards": 8, "introductions": 22, "replies": 12, "commands": 12, "choices": 12}


@dataclass(frozen=True)
class Saying:
    text: str
    said: Sequence[Word]
    tags: Sequence[str]
    expected: Expectation
    addressed: bool
    listed: Sequence[Option]
    label: str
    # Which of `listed` is chosen.
    option: int | None
    source: str


class Sayings:
    def __init__(self, folder: Path, box: Path) -> None:
        self._box = reading.cards(box) + reading.open_questions(folder / "open_questions.tsv")
        written, patterns = reading.sections(folder), reading.sections(folder / "patterns")
        self._parts: dict[str, list[str]] = defaultdict(list)
        self._examples = reading.played(folder / "played", self._box)
        self._patterns: list[Example] = []
        for kept, found in ((self._examples, written), (self._patterns, patterns)):
            for each in found:
                in_awards = each.source == "awards"
                if each.label in _PARTS or (in_awards and each.label.startswith(_AWARD_PARTS)):
                    self._parts[each.label].append(each.text)
                else:
                    kept.append(replace(each, kinds=("request",)) if in_awards else each)
        self._set_phrases = [*_set_phrases()]
        names = {_label(each.label) for each in (*self._examples, *self._patterns)}
        names |= {*PHRASES.commands, *(f"request:{name}" for name in PHRASES.requests)}
        names = {name for name in (*names, STRAY) if name in PLACES or not name.startswith("=")}
        self.labels = sorted(names - {"request:take", "request:transfer"})
        texts = [e.text for e in self._examples] + [c.question for c in self._box]
        self._ear = wording.Ear(texts, reading.mishearings(folder / "mishearings.tsv"))
        self._names = [*self._parts["names"], *self._parts["word names"]]
        self._first_names = [name.title() for name in sorted(FIRST_NAMES)]
        self._answers = sorted(
            {one for card in self._box for one in card.answers if not card.numeric}
        )
        talk = " ".join(e.text for e in self._examples if e.label == TALK)
        meant = " ".join(e.text for e in self._examples if e.label != TALK and not e.card).split()
        idle = {*re.findall(r"(?<!\S)[a-z]{3,}(?!\S)", talk)}
        self._idle_words = sorted(idle - {*meant} - PHRASES.vocabulary)
        telling = re.compile(r"(i|we|my|our|the|it|there|he|she|they|somebody|this)\b[^,A-Z]*")
        self._remarks = [
            e.text
            for e in self._examples
            if e.label == TALK
            and e.source in ("talk", "free_talk")
            and telling.fullmatch(e.text)
            and not e.held_out
        ]

    def round(self, chance: Random, held_out: bool = False, plain: bool = False) -> list[Saying]:
        """Everything once, from the examples that are held out or from the rest."""
        plain |= held_out
        self._cards: dict[str, list[Card]] = defaultdict(list)
        for card in self._box:
            if is_held_out(card.question) == held_out:
                self._cards["number" if card.numeric else _scene_of(card)].append(card)
        chosen = [each for each in self._examples if each.held_out == held_out]
        chosen += [] if held_out else [*self._invented(chosen, chance)]
        return [saying for each in chosen if (saying := self._say(each, chance, plain))]

    def _invented(self, examples: list[Example], chance: Random) -> Iterator[Example]:
        by_label = defaultdict(list)
        for each in (*examples, *self._set_phrases):
            by_label[each.label].append(each)
        counts = Counter(each.label for each in examples)
        for label, alike in by_label.items():
            if label != TALK:
                yield from chance.choices(alike, k=max(_FEWEST - counts[label], 4))
        yield from chance.sample(self._set_phrases, len(self._set_phrases) // 3)
        yield from (e for e in examples if e.card and e.label != TALK and chance.random() < 0.4)
        # A request has far fewer examples than the talk that resembles it.
        yield from (e for e in examples if not e.card and not e.label.startswith(_PLENTIFUL))
        for _ in range(_AWARDS):
            yield Example(GIVE, wording.awards(self._parts, chance), ("request",), "awards")
        for each in self._patterns:
            yield from [each] * _REPEATS[each.source]
        yield from [Example(OFFER, "A", ("open",)), Example(NAME, "N", ("name",))] * 200
        yield from chance.choices(by_label[OFFER], k=400)
        yield from self._lone_words(chance)
        carriers = [e for e in by_label[CHOOSE] if "answer" in suited(e.kinds)]
        carriers += [Example(CHOOSE, "X")] * (len(carriers) // 2)
        yield from (replace(e, kinds=("answer",)) for e in chance.choices(carriers, k=_AT_CARDS))
        yield from chance.choices([*_portable(examples)] or carriers, k=_SWAPS)
        for _ in range(_DENIALS):
            command, parts = chance.choice(_DENIABLE.split("|")), self._parts
            ways = (
                f"{chance.choice(parts['negation'])} {command}",
                f"{command}, {chance.choice(parts['retraction'])}",
            )
            yield Example(TALK, chance.choice(ways), ("-confirm", "-paused"), "not_meant")

    def _lone_words(self, chance: Random) -> Iterator[Example]:
        """An answer of the kind that a question wants, and a word that is beside the point."""
        cards = [*self._cards["open"], *self._cards["answer"]]
        asked = [card for card in cards if card.answers and "hich of th" not in card.question]
        for card in chance.choices(asked, k=_LONE):
            card, other = replace(card, options=()), chance.choice(chance.choice(asked).answers)
            stray = chance.choice((other, *chance.sample(self._idle_words, 2)))
            yield Example(OFFER, f"[{chance.choice(card.answers)}]", source="lone", card=card)
            yield Example(STRAY, f"[{stray}]", source="lone", card=card)

    def _say(self, example: Example, chance: Random, plain: bool) -> Saying | None:
        scene, card = self._setting(example, chance)
        people = chance.choice((self._names, self._first_names, self._first_names))
        players = chance.sample(people, chance.choice((2, 3, 3, 4)))
        expected = expectation(scene, card, players, chance)
        label, text = _label(example.label), wording.expanded(example.text, chance)
        listed = sorted(options((), expected, self.labels), key=lambda option: option.place or 0)
        if scene == "confirm" and not listed and re.search(r"\b[XYZ]\b", text):
            return None
        target = None
        if example.label.isdecimal():
            target = listed[int(example.label) - 1].meaning.words
        elif label.startswith("=") and label not in PLACES:
            target, label = label[1:], CHOOSE
        if label in _SIGNS and example.source not in ("awards", "phrases"):
            text = wording.tagged_award(text, _SIGNS[label])
            label = GIVE if label.startswith("request:") else label
        if example.source == "awards":
            text = wording.with_awards(text, players, chance.choice(people), chance)
        elif example.card:
            text = re.sub(r"\[(.+?)\]", r"{answer:\1}", text)
        else:
            text, named = self._filled(text, label, scene, card, expected, listed, players, chance)
            target = target or named
        if not plain and example.source != "lone":
            text = self._varied(text, label, example, chance)
        text = wording.recased(wording.repunctuated(text, chance), chance)
        text, said, tags = wording.untagged(text)
        listed = options(said, expected, {*self.labels, *GIVING})
        option = None
        if example.source == "phrases" and label not in self.labels:
            label, option = CHOOSE, next((at for at, o in enumerate(listed) if o.named), None)
        elif label == CHOOSE:
            spelt = [option.meaning.words.lower() for option in listed]
            option = spelt.index(target.lower()) if target and target.lower() in spelt else None
        if not said or (label == CHOOSE and option is None):
            return None
        # Ordinary talk is seldom said to the host by name, but a refusal may be.
        for_host = label != TALK or example.source in ("not_meant", "awards")
        rate = (0.7 if scene in ("request", "wake") else 0.15) * (1 if for_host else 0.15)
        if not plain and scene not in ("open", "name", "children") and chance.random() < 0.04:
            # So that a kind of prompt with no examples is understood too.
            expected = replace(expected, kind="")
        return Saying(
            text,
            said,
            tags,
            expected,
            chance.random() < rate,
            listed,
            label,
            option,
            example.source,
        )

    def _setting(self, example: Example, chance: Random) -> tuple[str, Card]:
        if example.card:
            return _scene_of(example.card), example.card
        scenes = suited(example.kinds)
        if example.label in ("=true", "=false"):
            scenes = ["truth"]
        elif "answer" in scenes and example.label in ("pass", "unsure"):
            scenes = [*scenes, "truth"]
        elif (
            example.label == TALK and len(example.text.split()) < 4 and "-confirm" in example.kinds
        ):
            # A bare "yeah" is an answer there.
            scenes = [scene for scene in scenes if scene != "truth"]
        # Talk is hardest to tell from a reply where it holds an option's words.
        near = [s for s in scenes if s in _WORDS and re.search(_WORDS[s], example.text)]
        scenes = near if near and chance.random() < 0.5 else scenes
        (scene,) = chance.choices(scenes, [SCENES[scene][0] for scene in scenes])
        deck = scene if scene in ("open", "truth") else "answer"
        # These examples are guesses at a number, and some of the others will do for one too.
        if scene == "open" and (example.source == "guesses" or chance.random() < 0.15):
            deck = "number"
        card = chance.choice(self._cards[deck])
        if scene != "truth":
            card = replace(card, options=(*chance.sample(card.options, len(card.options)),))
        return scene, card

    def _filled(
        self,
        text: str,
        label: str,
        scene: str,
        card: Card,
        expected: Expectation,
        listed: Sequence[Option],
        players: Sequence[str],
        chance: Random,
    ) -> tuple[str, str | None]:
        """With its capitals filled in, and the option that X is."""
        order = chance.sample(listed, len(listed))
        answers = card.answers if scene == "open" else self._answers
        values = dict(zip("AB", chance.sample(answers, 2), strict=True))
        forms = [self._form(o, scene, card, len(listed), chance) for o in order] or chance.sample(
            answers, 2
        )
        if label == TALK and order:
            forms = [option.meaning.words for option in order]
        values |= dict(zip("XYZ", (*forms, forms[-1], forms[-1]), strict=False))
        values["W"] = _part(order[0], listed, chance) if order else values["X"]
        values |= dict(zip("PQ", chance.sample(players, 2), strict=True))
        names = chance.sample(chance.choice((self._names, self._first_names)), 5)
        values |= dict(zip("NMOKL", names, strict=True))
        if label == OFFER and "A" in text:
            start = text.rindex("A")
            text = f"{text[:start]}{{answer:A}}{text[start + 1 :]}"
        elif label == NAME:
            text = re.sub(r"\b[NMO]\b", r"{|name:\g<0>}", text)

        def slot(name: re.Match[str]) -> str:
            found = next(slot for slot in expected.slots if slot.name == name[1])
            return chance.choice(chance.choice(found.values)[1])

        text = re.sub(r"\b[XYZWPQABNMOKL]\b", lambda letter: values[letter[0]], text)
        return re.sub(r"<(\w+)>", slot, text), order[0].meaning.words if order else None

    def _form(self, option: Option, scene: str, card: Card, count: int, chance: Random) -> str:
        """One of the ways in which people name an option."""
        text, way = option.meaning.words, chance.random()
        if scene in ("answer", "confirm", "pick") and way < 0.1 and option.place is not None:
            place = "last" if option.place == count - 1 and way < 0.05 else _ORDINALS[option.place]
            place = "middle" if (option.place, count) == (1, 3) and way < 0.05 else place
            return chance.choice(_BY_PLACE).format(place)
        if scene not in ("answer", "confirm"):
            return text
        if way < 0.5 and card.wordings.get(text):
            return chance.choice(card.wordings[text])
        if way > 0.88:
            return self._ear.garbled(text, chance)
        if way > 0.72:
            others = {w for other in card.options if other != text for w in other.lower().split()}
            own = [w for w in text.lower().split() if w not in others and w not in OPENERS]
            start = chance.randrange(len(own)) if own else 0
            return " ".join(own[start : start + chance.choice((1, 2))]) or text
        return re.sub(r"^(A|An|The) ", "", text) if way > 0.6 else text

    def _varied(self, text: str, label: str, example: Example, chance: Random) -> str:
        def some(name: str) -> str:
            return chance.choice(self._parts[name])

        # In noise, Whisper gets a word or two of a sentence wrong.
        noisy = label not in (GIVE, NAME) and chance.random() < 0.4
        for _ in range((len(text.split()) + 1) // 4 if noisy else 0):
            text = self._ear.misheard(text, chance)
        way, request = chance.random(), label in (*PHRASES.commands, "roll", "play")
        if label == NAME or (example.card and way > 0.15):
            return text
        if way < 0.15:
            return f"{some('before')}, {text}"
        if way < 0.24:
            return f"{text}, {some('after')}"
        if way < 0.32 and label != GIVE:
            extra = some("aside")
        elif way < 0.38 and request:
            extra = some("excuse")
        elif (
            way < (0.58 if request else 0.42)
            and "," not in text
            and (request or label in (TALK, CHOOSE, "yes", "no", "pass"))
        ):
            # People give their reason, and it may be about anything.
            extra = chance.choice(self._remarks)
        else:
            return text
        return (
            f"{text}, {extra}"
            if chance.random() < 0.55
            else f"{extra}{chance.choice((',', ',', ', so'))} {text}"
        )


_WORDS = {
    "pick": r"\b(one|two|three|first|second|third|last)\b",
    "die": r"\b(one|two|three|four|five|six)\b",
    "answer": r"\b(one|two|three|first|second|third|last|middle)\b",
    "cool_wall": r"cool|zero",
    "column": r"speed|handling|coolness",
    "length": r"quick|short|long|normal|standard",
    "opponent": r"\bP\b",
    "pace": r"brake|flat",
    "rules": r"party|classic",
}


def _label(written: str) -> str:
    if written.isdecimal():
        return CHOOSE
    return (
        "rule_out"
        if written.startswith("not ")
        else {"=yes": "yes", "=no": "no"}.get(written, written)
    )


def _scene_of(card: Card) -> str:
    return {(): "open", ("True", "False"): "truth"}.get(card.options, "answer")


def _part(option: Option, listed: Sequence[Option], chance: Random) -> str:
    """A word that only this option has."""
    others = {w.text for o in listed if o is not option for w in words(o.meaning.words)} | OPENERS
    own = [" ".join(w.spoken) for w in words(option.meaning.words) if w.text not in others]
    return chance.choice(own or [option.meaning.words])


def _portable(examples: Sequence[Example]) -> Iterator[Example]:
    """The chatter round one card's answer will do for any other's, open or not."""
    for each in examples:
        if each.card and each.label == OFFER:
            text = re.sub(r"\[.+?\]", "X", each.text)
        elif each.card and each.label.isdecimal() and _scene_of(each.card) == "answer":
            named = [re.sub(r"^(an?|the) ", "", option.lower()) for option in each.card.options]
            if sum(option in each.text for option in named) != 1:
                continue
            text = re.sub(rf"\b{re.escape(named[int(each.label) - 1])}\b", "X", each.text)
        else:
            continue
        if text.count("X") == 1:
            yield Example(CHOOSE, text, ("answer",), "swapped")
            yield Example(OFFER, text.replace("X", "A"), ("open",), "swapped")


def _set_phrases() -> Iterator[Example]:
    """The wordings in phrases.toml, so that a command with no examples is learnt too."""
    tables: list[tuple[str, tuple[str, ...], tuple[str, ...]]] = [
        (name, each, ("-name", "-children", "-wake")) for name, each in PHRASES.commands.items()
    ]
    for name, templates in PHRASES.requests.items():
        if name not in ("give", "take", "transfer", "got_right"):
            tables.append((f"request:{name}", templates, ("request",)))
    for scene, (_, replies) in SCENES.items():
        tables += [(name, PHRASES.replies[name], (scene,)) for name in replies.split()]
    for label, templates, kinds in tables:
        found = phrases(templates)
        for phrase in Random(label).sample(found, min(len(found), 10)):
            text = " ".join(w.lower() if isinstance(w, str) else f"<{w.slot}>" for w in phrase)
            barred = ("-request",) * (label in GIVING)
            yield Example(label, text, (*kinds, *barred), "phrases")
