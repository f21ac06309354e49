"""Speaks the examples in noise, and lists what Whisper writes in place of their words.

    python -m training.mishearings [--count N]

It needs the `adaptation` extra, flite and espeak-ng, and takes about 20 minutes on one core.
The sentence model learns from the list, prompts/examples/mishearings.tsv.
"""

import argparse
import re
from collections import Counter
from dataclasses import replace
from difflib import SequenceMatcher
from random import Random

from training.adaptation import speakers
from training.adaptation.rooms import Rooms
from training.sentences.installing import ROOT
from training.sentences.sayings import Sayings
from voicegame.language.learnt.labels import CHOOSE, GIVE, NAME, OFFER, TALK
from voicegame.models.choosing import find_recognizer

EXAMPLES = ROOT / "prompts" / "examples"
ENGINES = ["piper"] * 5 + ["flite"] * 2 + ["espeak"]
# In words. A longer run is no longer one mishearing.
LONGEST_SENTENCE, LONGEST_RUN = 9, 2


def plain(text):
    return re.findall(r"[a-z]+(?:'[a-z]+)?|\d+", text.lower())


def swaps(said, heard):
    for way, a, b, c, d in SequenceMatcher(None, said, heard, autojunk=False).get_opcodes():
        if way == "replace" and b - a <= LONGEST_RUN and d - c <= LONGEST_RUN + 1:
            pair = " ".join(said[a:b]), " ".join(heard[c:d])
            if not re.search(r"\d", "".join(pair)):
                yield pair


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=4000)
    count, chance = parser.parse_args().count, Random(0)
    sayings = Sayings(EXAMPLES, ROOT / "prompts" / "box").round(chance, plain=True)
    # The words that matter are those of requests, and those round an answer.
    shares = {TALK: 0.1, CHOOSE: 0.4, OFFER: 0.1, GIVE: 0, NAME: 0}
    wanted = [
        one
        for one in sayings
        if 1 < len(plain(one.text)) <= LONGEST_SENTENCE
        and chance.random() < shares.get(one.label, 0.3 if one.label.startswith("ask:") else 1)
    ]
    wanted = chance.sample(wanted, min(count, len(wanted)))

    def spoken(number):
        return speakers.spoken(f"{wanted[number].text}.", ENGINES[number % len(ENGINES)], number)

    rooms, found = Rooms([spoken(number) for number in range(40)]), Counter()
    recognizer = find_recognizer("whisper", print).recognizer()
    for number, one in enumerate(wanted):
        expected = replace(one.expected, hint=tuple(each.meaning.words for each in one.listed))
        for _ in range(2):
            heard = recognizer.recognize(rooms.heard(spoken(number)), expected).ranked[0].text
            found.update(swaps(plain(one.text), plain(heard)))
        if number % 250 == 0 or one is wanted[-1]:
            rows = (f"{said}\t{heard}\t{times}\n" for (said, heard), times in sorted(found.items()))
            (EXAMPLES / "mishearings.tsv").write_text("".join(rows), "utf-8")
            print(f"{number + 1} of {len(wanted)}: {len(found)} mishearings", flush=True)


if __name__ == "__main__":
    main()
