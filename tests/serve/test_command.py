"""`moodring serve`, from start to stop."""

import json
import socket
import sys

import psutil
import pytest

import moodring
from moodring.cli import main
from moodring.serve.server import settings_for
from moodring.serve.settings import Settings


@pytest.fixture(autouse=True)
def no_key(monkeypatch):
    monkeypatch.delenv("MOODRING_API_KEY", raising=False)


def is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port))


def test_sigterm_lets_a_request_finish_and_no_text_is_logged(command, until):
    process, client = command()
    assert client.ask("/healthz?text=private").status == 200
    assert client.ask("/v1/predict", b"private").status == 422
    assert client.ask("/v1alpha1/comments:analyze?key=private", b"private").status == 400
    body = json.dumps({"texts": ["private"]}).encode()
    with client.connect() as connection:
        connection.request("POST", "/v1/predict", body[:5], {"Content-Length": str(len(body))})
        client.ask("/healthz")  # by now the server has the request's start
        process.terminate()
        until(lambda: is_closed(client.port))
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


def test_dead_worker_is_replaced_at_once_and_its_upload_removed(command, tmp_path, until):
    process, client = command("--workers", "2", TMPDIR=str(tmp_path))
    with client.connect() as connection:
        connection.request("POST", "/v1/report?name=half.csv", b"text\n", {"Content-Length": "99"})
        (upload,) = until(lambda: list(tmp_path.rglob("half.csv")))
        children = psutil.Process(process.pid).children()
        (worker,) = [child for child in children if str(upload) in (file.path for file in child.open_files())]
        worker.kill()
        assert f"Worker {worker.pid} was ended by signal 9" in process.stdout.readline()
    assert not upload.exists()
    until(lambda: len(psutil.Process(process.pid).children()) == len(children))
    assert client.ask("/healthz").status == 200
    process.terminate()
    assert process.wait(60) == 0 and not list(tmp_path.iterdir())


def test_origins_are_spelled_as_browsers_do():
    given = ["HTTPS://Site.example:443/", "http://localhost:3000", "*"]
    assert settings_for("::1", None, False, given).origins == ("https://site.example", *given[1:])
    for wrong in ("site.example", "https://site.example/page", "https://*.example"):
        with pytest.raises(moodring.MoodringError, match="--allow-origin takes"):
            settings_for("::1", None, False, [wrong])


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
