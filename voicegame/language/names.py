"""Players' names: telling them apart, and writing and spelling them."""

import re
import unicodedata

from voicegame.language.normalise.lexicon import word_set
from voicegame.language.normalise.phonetics import sound
from voicegame.language.normalise.words import plain
from voicegame.language.normalise.words import words as plain_words

_EDGES = ' \t\n,.!?;:"“”'
_LONGEST = 500
_MARKS = {"-": "hyphen", "'": "apostrophe", ".": "dot", "+": "plus", "&": "and", "#": "hash"}
_ACCENTS = {
    "DIAERESIS": "two dots",
    "CARON": "a hook",
    "STROKE": "a stroke",
    "RING ABOVE": "a ring",
}
# Names whose spelling hides that they sound like another.
_RESPELT = {
    "sean": "shawn",
    "sian": "sharn",
    "niamh": "neve",
    "geoff": "jeff",
    "stephen": "steven",
    "zoe": "zoey",
    "rhys": "reece",
    "leigh": "lee",
    "mom": "mum",
}


def sound_alike(one: str, other: str) -> bool:
    """Whether two names are said the same, as Jon and John are. Rhymes are not."""
    return _sound(one) == _sound(other)


def spell_out(text: str) -> str:
    """The letters of each word, as in "Z, O, E with two dots"."""
    words = unicodedata.normalize("NFC", text.replace("\u2019", "'")).split()
    spelt = (", ".join(filter(None, map(_letter, word.strip(_EDGES)))) for word in words)
    return ". Next word: ".join(filter(None, spelt))


def _sound(name: str) -> str:
    parts = [_RESPELT.get(word.text, word.text) for word in plain_words(name[:_LONGEST])]
    return "".join(map(sound, parts)) or name


def capitalised(word: str) -> str:
    if not word.islower():
        return word
    return re.sub(r"(?:^|(?<=-)|(?<=^[od]'))\w", lambda letter: letter[0].upper(), word)


def _letter(sign: str) -> str:
    if not sign.isalnum():
        return _MARKS.get(sign, "")
    _, accented, accent = unicodedata.name(sign, "").partition(" WITH ")
    if not accented:
        return sign.upper()
    return f"{plain(sign).upper()} with {_ACCENTS.get(accent, f'{accent.lower()} accent')}"


def is_grown_up(name: str) -> bool:
    return name.casefold().split()[0].rstrip(".") in GROWN_UPS


GROWN_UPS = word_set("""
    mum mom mummy mommy mam mother dad daddy father gran granny grandma nan nana nanny grandad
    granddad grandpa uncle aunt auntie aunty mr mrs dr
""")
