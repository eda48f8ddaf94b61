"""Real servers on loopback, and a plain client for them."""

import http.client
import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from socket import create_server
from typing import NamedTuple

import numpy as np
import pytest
import uvicorn

import moodring
from moodring.engine.statuses import STATUSES
from moodring.serve.app import create_app
from moodring.serve.settings import Settings


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client(NamedTuple):
    port: int

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120))

    def ask(self, path, body=None, **headers):
        """GET, or POST if there is a body. A dictionary is sent as JSON."""
        with self.connect() as connection:
            content = json.dumps(body) if isinstance(body, dict) else body
            connection.request("GET" if body is None else "POST", path, content, headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())


class NameReader:
    family = "fast"

    def __init__(self, labels):
        self.labels, self.threads = labels, set()

    def logits(self, texts, outputs):
        self.threads.add(threading.current_thread().name)
        return np.array(
            [[4 if name in text else -4 for name in self.labels] for text in texts.strings()], "f"
        )

    def read(self, texts, outputs, check_language):
        def status(text):
            if check_language and re.search("[а-я]", text):
                return "unsupported_language"
            return "ok" if text.strip() else "empty"

        statuses = [STATUSES.index(status(text)) for text in texts.strings()]
        return np.array(statuses, np.int32), self.logits(texts, outputs)


@contextmanager
def in_thread(settings, model=None, port=0, **config):
    app = create_app(settings, model)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, **config))
    with create_server(("127.0.0.1", port)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), name="loop")
        thread.start()
        try:
            yield Client(listener.getsockname()[1])
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def server():
    with in_thread(Settings(local_only=True)) as client:
        yield client


@pytest.fixture(scope="session")
def locked():
    with in_thread(Settings(key="open-sesame")) as client:
        yield client


@pytest.fixture
def server_of():
    """Start a server for a model and some settings."""
    with ExitStack() as stack:
        yield lambda model=None, **settings: stack.enter_context(in_thread(Settings(**settings), model))


@pytest.fixture
def until():
    """Wait for a function to give something true, and give that."""

    def until(find):
        for _ in range(1200):
            if found := find():
                return found
            time.sleep(0.05)
        pytest.fail("it never happened")

    return until


@pytest.fixture(scope="session")
def serving():
    return in_thread


@pytest.fixture(scope="session")
def moderator():
    """A label of its tasks holds when the text has the label's name, and it declines Cyrillic."""
    tasks = [
        moodring.Task("abuse", ("offensive", "attack", "hate"), "graded"),
        moodring.Task("harm", ("profanity", "insult", "threat", "sexual", "severe"), "multi", default=False),
    ]
    return moodring.Model(NameReader([label for task in tasks for label in task.labels]), tasks)


@pytest.fixture
def command():
    """Start `moodring serve`, and give its process and a client."""
    started = []

    def command(*arguments, key="", **environment):
        process = subprocess.Popen(
            [sys.executable, "-m", "moodring", "serve", "--port", "0", *arguments],
            env=os.environ | {"MOODRING_API_KEY": key, **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        started.append(process)
        line = process.stdout.readline()
        address = re.search(r"http://127\.0\.0\.1:(\d+)", line)
        assert address, line
        return process, Client(int(address[1]))

    yield command
    for process in started:
        process.terminate()
        process.communicate()
