import re
import socket
import sys

import psutil
import pytest
import requests

from rigs.browser import address_in
from rigs.pulse import PATIENCE, wait_for
from rigs.wyoming_client import HOST, Service, Speaker
from voicegame.cli import main


@pytest.mark.models
def test_wyoming_needs_no_sound_device_and_takes_the_usual_flags(tmp_path):
    flags = "--players=Ann,Bob", "--new", "--seed=1", "--screen-port=0", "--wake-word=Hey Jarvis"
    with Service(tmp_path, *flags, "--rules=party") as service:
        sockets = psutil.Process(service.process.pid).net_connections()
        assert {one.laddr.ip for one in sockets} == {HOST}
        link = wait_for(lambda: address_in(service.errors), "the screen's link")
        assert requests.get(link, timeout=PATIENCE).ok
        wait_for(lambda: service.lines, "the first line")
        assert "Hey Jarvis, let's play" in service.lines[0]["say"]
        kitchen = Speaker(service.port)
        said = kitchen.handle("let's play")
        kitchen.listen()
        wait_for(lambda: service.lines[1:], "the end of the turn")
        assert said.text.startswith(service.lines[1]["say"])
        assert [player["name"] for player in service.lines[1]["players"]] == ["Ann", "Bob"]
    kitchen.hang_up()
    # Windows can send a program no signal but a kill.
    if sys.platform != "win32":
        assert service.process.returncode == 0
        assert service.lines[-1]["ask"] is None
    assert "Traceback" not in service.errors


@pytest.mark.parametrize(
    ("flags", "cure"),
    [
        (["--wyoming=10700"], "as in tcp://"),
        (["--wyoming=tcp://127.0.0.1"], "as in tcp://"),
        (["--wyoming=tcp://:10700"], "as in tcp://"),
        (["--wyoming=tcp://127.0.0.1:99999"], "as in tcp://"),
        (["--wyoming=http://127.0.0.1:10700"], "as in tcp://"),
        (["--wyoming=tcp://127.0.0.1:0", "--text"], "leave out --text"),
        (["--wyoming=tcp://127.0.0.1:0", "--phone"], "--phone or --wyoming"),
        (["--wake-word=Hey Jarvis"], "give --wyoming"),
    ],
)
def test_bad_flags_are_refused_with_their_cure(capsys, flags, cure):
    with pytest.raises(SystemExit, match="2"):
        main(["speaker", *flags])
    assert cure in capsys.readouterr().err


def test_a_port_that_is_taken_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("VOICEGAME_HOME", str(tmp_path))
    with socket.create_server((HOST, 0)) as taken:
        uri = f"tcp://{HOST}:{taken.getsockname()[1]}"
        assert main(["speaker", "--wyoming", uri]) == 1
    assert re.search(
        rf"Cannot listen on {uri}.* this machine \(.*{HOST}\)", capsys.readouterr().err
    )
