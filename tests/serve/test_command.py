"""`moodring serve`, from start to stop."""

import json
import socket
import sys
import time

import pytest

import moodring
from moodring.cli import main
from moodring.serve.server import settings_for
from moodring.serve.settings import Settings


@pytest.fixture(autouse=True)
def no_key(monkeypatch):
    monkeypatch.delenv("MOODRING_API_KEY", raising=False)


def wait_until_closed(port):
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)):
                return
        time.sleep(0.05)
    pytest.fail("the server is still listening")


def test_sigterm_lets_a_request_finish_and_no_text_is_logged(command):
    process, client = command()
    assert client.ask("/healthz?text=private").status == 200
    assert client.ask("/v1/predict", b"private").status == 422
    body = json.dumps({"texts": ["private"]}).encode()
    with client.connect() as connection:
        connection.request("POST", "/v1/predict", body[:5], {"Content-Length": str(len(body))})
        client.ask("/healthz")  # by now the server has the request's start
        process.terminate()
        wait_until_closed(client.port)
        connection.send(body[5:])
        assert json.load(connection.getresponse())["results"][0]["status"] == "ok"
    assert (process.stdout.read(), process.wait()) == ("", 0)


def test_workers_share_the_key_the_model_and_the_metrics(command, tmp_path):
    built_in = moodring.load()
    moodring.Model(
        built_in.scorer, [moodring.Task(f"my_{name}", task.labels) for name, task in built_in.tasks.items()]
    ).save(tmp_path / "mine.moodring")
    process, client = command("--workers", "2", "--model", str(tmp_path / "mine.moodring"), key="k")
    assert client.ask("/v1/model").status == 401
    for _ in range(20):
        assert (
            "my_abuse"
            in client.ask("/v1/predict", {"texts": ["a"]}, Authorization="Bearer k").json["results"][0]
        )
    assert b"moodring_texts_total 20.0" in client.ask("/metrics", Authorization="Bearer k").body
    assert b"my_abuse" in client.ask("/v1/report", b"text\nhello there\n", Authorization="Bearer k").body
    process.terminate()
    assert process.wait() == 0


@pytest.mark.parametrize("key", [None, "", " "])
@pytest.mark.parametrize("address", ["0.0.0.0", "::"])
def test_other_addresses_need_a_key_or_to_be_told(monkeypatch, address, key):
    if key is not None:
        monkeypatch.setenv("MOODRING_API_KEY", key)
    with pytest.raises(moodring.MoodringError, match=r"MOODRING_API_KEY.*--no-key"):
        settings_for(address, None, no_key=False)
    assert settings_for(address, None, no_key=True) == Settings()


def test_key_holds_even_beside_no_key(monkeypatch):
    monkeypatch.setenv("MOODRING_API_KEY", "k\n")
    assert settings_for("0.0.0.0", None, no_key=True).key == "k"


def failure(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["serve", *arguments])
    assert stop.value.code == 2
    return capsys.readouterr().err


def test_port_in_use_is_a_mistake(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in failure(capsys, "--port", str(taken.getsockname()[1]))


def test_missing_extra_is_named(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    monkeypatch.delitem(sys.modules, "moodring.serve.server")
    monkeypatch.delattr("moodring.serve.server")
    assert 'pip install "moodring[serve]"' in failure(capsys)
