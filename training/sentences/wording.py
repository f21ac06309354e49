"""Varies an example's words. `{tag:words}` marks words that the model is to tag."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from rapidfuzz import fuzz, process

from voicegame.language.learnt.details import OPENS
from voicegame.language.normalise.phonetics import sound
from voicegame.language.normalise.words import Word, number_words, words

Parts = Mapping[str, Sequence[str]]

_COLUMNS = ("speed", "handling", "coolness")
_SENSE = re.compile(r"\b(not?|never|yes|yeah|true|false|one|two|three)\b|n't|cool")
_TAGGED = re.compile(r"\{([^:{}]+):([^{}]*)\}")
_AMOUNT = r"\b((twenty|thirty|forty|fifty)( five)?|five|ten|fifteen)\b"
# Where a recogniser is apt to put a comma or a full stop.
_BREAK = re.compile(
    r"(?<=[\w}]) (?=(because|but|so|no|i|it's|that's|he|she|they|we|oh|wait|yeah|isn't)\b)"
    r"|(?:(?<=\boh)|(?<=\bno)|(?<=\byes)|(?<=\bwell)|(?<=\byeah)|(?<=\bum)) |(?<=\}) (?!\{col)"
)


def expanded(pattern: str, chance: Random) -> str:
    """Takes one side of each (this|that)."""
    while group := re.search(r"\(([^()]*)\)", pattern):
        pattern = (
            pattern[: group.start()] + chance.choice(group[1].split("|")) + pattern[group.end() :]
        )
    return pattern


def untagged(text: str) -> tuple[str, Sequence[Word], list[str]]:
    """The plain text, its words and the tag of each."""
    plain, spans = "", []
    pieces = _TAGGED.split(text)
    for before, tag, inside in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        spans.append((len(plain + before), len(plain + before + inside), tag))
        plain += before + inside
    plain += pieces[-1]
    said = words(plain)
    tags = [""] * len(said)
    for start, end, tag in spans:
        covered = [at for at, word in enumerate(said) if start <= word.start < end]
        for count, at in enumerate(covered):
            # The "s" of "Ann's" begins where "Ann" does.
            goes_on = tag.endswith("name") and said[at].start != said[at - 1].start
            if not count or goes_on or tag == "answer":
                tags[at] = tag.removeprefix(OPENS) if count else tag
    return plain, said, tags


def repunctuated(text: str, chance: Random) -> str:
    """As it stands, with no commas, or with them where a recogniser might put them."""
    way = chance.random()
    if way < 0.35:
        return text.replace(",", "")
    if way < 0.7:
        return text
    text = _BREAK.sub(lambda _: ", " if chance.random() < 0.55 else " ", text)
    return re.sub("(?<!,) ", lambda _: ", " if chance.random() < 0.02 else " ", text)


def recased(text: str, chance: Random) -> str:
    """With no capitals, or with those of a written sentence."""
    if chance.random() < 0.4:
        return text.lower()
    return re.sub(r"^[a-z]|\bi\b", lambda letter: letter[0].upper(), text)


class Ear:
    """Mishears words as Whisper has, or else as words of some texts that sound most like them."""

    def __init__(self, texts: Iterable[str], mishearings: Mapping[str, Counter[str]]) -> None:
        self._heard = {
            said: kept
            for said, ways in mishearings.items()
            if (kept := {way: n for way, n in ways.items() if not _SENSE.search(f"{said} {way}")})
        }
        known = sorted({*re.findall(r"\b[a-z]{2,}\b", " ".join(texts).lower())})
        self._sounds = {word: sound(word) for word in known}
        self._near: dict[str, list[str]] = {}

    def misheard(self, text: str, chance: Random) -> str:
        """A word or two is wrong, but never one that turns the sense round or that is tagged."""
        known = [
            (run.span(1), self._heard[run[1]])
            for more in ("", " [a-z']+")
            for run in re.finditer(rf"(?<![\w'{{:])(?=([a-z']+{more})(?![\w':}}]))", text)
            if run[1] in self._heard
        ]
        if known and chance.random() < 0.7:
            weights = [sum(ways.values()) ** 0.3 for _, ways in known]
            (((start, end), ways),) = chance.choices(known, weights)
            return text[:start] + chance.choices([*ways], [*ways.values()])[0] + text[end:]
        spots = [*re.finditer(r"(?<![\w'{:])(?!not\b|never\b)[a-z]{3,}(?![\w':}])", text)]
        if not spots:
            return text
        spot = chance.choice(spots)
        return text[: spot.start()] + self._like(spot[0], chance) + text[spot.end() :]

    def garbled(self, option: str, chance: Random) -> str:
        """Its longest word is another, or two others: "park fermay"."""
        word = max(re.findall(r"[^\W\d]+", option := option.lower()), key=len, default="")
        if len(word) < 5:
            return option
        cut = chance.randrange(3, len(word) - 1)
        halves = [word[:cut], word[cut:]] if len(word) > 6 and chance.random() < 0.5 else [word]
        heard = (
            self._like(half, chance, 2) if chance.random() < 0.6 else sound(half).lower()
            for half in halves
        )
        return option.replace(word, " ".join(heard), 1)

    def _like(self, word: str, chance: Random, among: int = 5) -> str:
        if word not in self._near:
            found = process.extract(sound(word), self._sounds, scorer=fuzz.ratio, limit=6)
            self._near[word] = [near for *_, near in found if near != word]
        return chance.choice(self._near[word][:among])


def awards(parts: Parts, chance: Random) -> str:
    """A pattern for a sentence that changes the score, perhaps several times and with a reason."""

    def some(name: str) -> str:
        return chance.choice(parts[name])

    way = chance.random()
    if way < 0.55:
        clauses = [some("award")]
    elif way < 0.7:
        clauses = [some("award") for _ in range(chance.choice((2, 2, 3)))]
    elif way < 0.76:
        clauses = [some("lists")]
    else:
        kind = chance.choice(("gains", "gains", "to", "losses", "losses", "from"))
        further = (f"more {kind}",) * 3 + (("more",) if kind in ("gains", "losses") else ())
        name = chance.choice(further)
        clauses = [some(kind), *(some(name) for _ in range(chance.choice((1, 1, 2))))]
    text = clauses[0]
    for count, clause in enumerate(clauses[1:], 2):
        joints = (
            (" and", " and", ", and", ",", " and then", " but")
            if count == len(clauses)
            else (",", ",", " and")
        )
        text += f"{chance.choice(joints)}; {clause}"
    way = chance.random()
    if way < 0.2:
        return f"{text} {some('reason after')}"
    return f"{some('reason before')} {text}" if way < 0.3 else text


def tagged_award(text: str, sign: str) -> str:
    """Tags an example that is written out. Of several players or amounts, the last counts."""
    transfer = sign == ">"
    who = r"\bP\b" if transfer else r"\b[PQ]\b" if re.search("[PQ]", text) else r"\b(i|me|my)\b"
    roles = {"who": who, sign: _AMOUNT, "column": "|".join(_COLUMNS)}
    for tag, pattern in (roles | {"giver": r"\bQ\b"} if transfer else roles).items():
        for last in [*re.finditer(pattern, text)][-1:]:
            text = f"{text[: last.start()]}{{{tag}:{last[0]}}}{text[last.end() :]}"
    return text.replace("{", "{" + OPENS, 1)


def with_awards(pattern: str, players: Sequence[str], stranger: str, chance: Random) -> str:
    """Fills in and tags the capitals that patterns/awards.txt explains."""
    names, columns = chance.sample(players, len(players)) * 9, chance.sample(_COLUMNS, 3) * 9

    if chance.random() < 0.05:
        # A name that is nobody's must be tagged too, or the award goes to whoever's turn it is.
        names[-1] = stranger

    def value(letter: re.Match[str]) -> str:
        amount = chance.choice((5, 5, 10, 10, 10, 15, 20, 25, 30, 40, 50, chance.randrange(101)))
        key = letter[0][0]
        said = (
            names.pop() if key in "PGSQ" else columns.pop() if key in "CK" else number_words(amount)
        )
        tag = {"P": "who", "G": "giver", "S": "spared", "C": "column"}.get(key, key)
        return said if key in "QKU" else f"{{{tag}:{said}}}"

    filled = re.sub(r"[-+=>]N\b|\b[PGSCQKU]\b", value, pattern)
    return "".join(award.replace("{", "{" + OPENS, 1) for award in filled.split(";"))
