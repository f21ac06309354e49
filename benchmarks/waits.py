"""What a user waits for, other than a spoken reply, at the usual size and at ten times that.

python -m benchmarks.waits

Each is timed from outside the real program. A tap is timed in Chromium, to the host's caption.
"""

import json
import os
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median

from filelock import FileLock

from benchmarks.packs import write_files
from rigs.browser import ScreenGame, chromium, open_page
from rigs.players import PROGRAM, Plan
from rigs.site import build
from rigs.table import Talk
from voicegame.conversation.state import Household
from voicegame.games.common.state import Length
from voicegame.store.saves import Saves

REPLIES = 30
SENTENCE = "oh go on then, I reckon we'll have {} this time"
QUESTIONS = ("who's winning at the moment", "how do the conkers work", "what does torque mean")
TAP = """async (button) => {
  const captions = document.querySelector("#transcript"), before = captions.innerHTML;
  const start = performance.now(), seconds = () => (performance.now() - start) / 1000;
  button.click();
  while (captions.innerHTML === before && seconds() < 5) await new Promise(requestAnimationFrame);
  return seconds();
}"""


def timed(job, *arguments, **options):
    start = time.perf_counter()
    job(*arguments, **options)
    return time.perf_counter() - start


@contextmanager
def typed_game(home, *arguments):
    """Gives the seconds to its first line, its lines, and a way to time a reply."""
    command, lines = [*PROGRAM, "play", "--text", "--json", *arguments], []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(home), **pipes) as game:

        def reply(text):
            if text:
                print(text, file=game.stdin, flush=True)
            lines.append(json.loads(game.stdout.readline()))

        yield timed(reply, ""), lines, lambda text: timed(reply, text)
        game.communicate()


def environment(home):
    return os.environ | {"VOICEGAME_HOME": str(home)}


def report(name, *seconds):
    worst = f", and {max(seconds):.3f} at worst" if seconds[1:] else ""
    print(f"{name}: {median(seconds):.3f} s{worst}", flush=True)


def typing(home, plan):
    for name, way in (("A typed word", "{}"), ("A typed sentence", SENTENCE)):
        with typed_game(home, *plan.arguments) as (start, lines, reply):
            report("Start to the first line", start)
            report(name, *(reply(way.format(plan.reply(lines[-1]))) for _ in range(REPLIES)))
    with typed_game(home, *plan.arguments) as (_, _, reply):
        report("A question for the host", *map(reply, QUESTIONS * 3))


def tapping(home, plan):
    with closing(ScreenGame(home, "play", *plan.arguments)) as game, chromium() as browser:
        page, times = open_page(browser, game.address), []
        for _ in range(REPLIES // 2):
            # Buttons rest after a tap.
            time.sleep(1.2)
            times.append(page.locator("#options button, #asides button").last.evaluate(TAP))
        report("A tap on the page", *times)


def adding(home):
    for size in (5_000, 50_000):
        command = [*PROGRAM, "packs", "add", write_files(home, size)["CSV"]]
        options = {"env": environment(home), "capture_output": True, "check": True}
        report(f"Adding {size:,} questions", timed(subprocess.run, command, **options))


def saved_games(folder):
    talk = Talk(length=Length.LONG)
    for _ in range(REPLIES):
        talk.type(talk.plain_reply())
    for count in (200, 2000):
        home = folder / str(count)
        with closing(Saves(home, print, FileLock)) as saves:
            saves.save([replace(talk.host.saved, id=f"{n}") for n in range(count)], Household())
        with typed_game(home) as (start, lines, reply):
            report(f"With {count:,} saved games, the start", start)
            report("  carrying on", reply("yes"))
            report("  listing them", reply("what games are saved"))
            reply("let's play the quiz")
            report("  changing to a quiz", reply("yes"))
            assert "to one side" in lines[-1]["say"]


def main():
    plan = Plan(1, Length.STANDARD)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        typing(folder / "typed", plan)
        tapping(folder / "tapped", plan)
        adding(folder)
        saved_games(folder)
        report("Building the site again", timed(build, folder / "site"))


if __name__ == "__main__":
    main()
