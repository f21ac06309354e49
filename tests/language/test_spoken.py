import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicegame import judge
from voicegame.language.spoken.pronouncer import Pronouncer

TABLE = {
    "Peugeot": ["Perzho", "Pew-jot"],
    "Citroën": ["Sitren"],
    "Le Mans": ["Le Mon"],
    "SEAT": ["Say-at"],
    "911": ["nine eleven", "nine one one"],
}
PRONOUNCER = Pronouncer(TABLE)


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        (
            "In 1964, 1905, 2005 or 2019",
            "In nineteen sixty-four, nineteen oh five, two thousand and five or twenty nineteen",
        ),
        ("Well.. who won...", "Well. who won..."),
        ("the 1960s and '80s", "the nineteen sixties and eighties"),
        ("1964 miles", "one thousand nine hundred and sixty-four miles"),
        ("a Ferrari 250 GTO", "a Ferrari two fifty G T O"),
        ("Ann has 120 Speed", "Ann has one hundred and twenty Speed"),
        ("2CV, MX-5, F40, XJ220", "two C V, M X five, F forty, X J two twenty"),
        ("V8s in a 4x4", "V eights in a four by four"),
        ("the A4 and ABS", "the eigh four and eigh B S"),
        ("0-60 in 3.5s", "nought to sixty in three point five seconds"),
        ("70mph in a 30 mph zone", "seventy miles an hour in a thirty mile an hour zone"),
        ("1 km at -5°C", "one kilometre at minus five degrees Celsius"),
        ("£1.50, £2m or $1", "one pound fifty, two million pounds or one dollar"),
        ("a lap of 1:17.9", "a lap of one minute seventeen point nine seconds"),
        ("1 1/2 laps, 50%, 3rd", "one and a half laps, fifty per cent, third"),
        ("Henry VIII, Mk II, Model X", "Henry the eighth, Mark two, Model X"),
        ("Mark I think", "Mark I think"),
        ("C++ & C#", "C plus plus and C sharp"),
        ("[[h@l]] <b>Ann", "h at l b Ann"),
        ("Peugeot 205", "Perzho two oh five"),
        ("two peugeots and Citroen's", "two Perzhos and Sitren's"),
        ("Le Mans", "Le Mon"),
        ("a seat in a SEAT", "a seat in a Say-at"),
        ("911", "nine eleven"),
        ("£911", "nine hundred and eleven pounds"),
    ],
)
def test_say(written, spoken):
    assert PRONOUNCER.say(written) == spoken


@pytest.mark.parametrize(
    ("phrase", "others"),
    [
        ("Lotus", ()),
        ("Peugeot", ("Perzho", "Pew-jot")),
        ("Citroën", ("Citroen", "Sitren")),
        ("Four wheels", ("4 wheels",)),
        ("A4", ("A four",)),
        ("911", ("nine hundred and eleven", "nine eleven", "nine one one")),
    ],
)
def test_forms(phrase, others):
    assert PRONOUNCER.forms(phrase) == (phrase, *others)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.text(max_size=30) | st.text("0123456789:.,-/ £%AIVsx½²[<'", max_size=12))
def test_no_text_leaves_a_figure_or_markup(text):
    assert set(PRONOUNCER.say(text)).isdisjoint("0123456789[]<>")
    assert PRONOUNCER.forms(text)[0] == text


def test_whatever_the_host_calls_a_name_is_accepted_for_it():
    path = Path(__file__).parents[2] / "prompts" / "pronunciations.toml"
    table = tomllib.loads(path.read_text(encoding="utf-8"))["words"]
    pronouncer = Pronouncer(table)
    for written in table:
        forms = pronouncer.forms(written)
        assert judge(f"um, {pronouncer.say(written)}", forms) == "right", written
