"""Real servers on loopback, and a plain client for them."""

import http.client
import json
import os
import re
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, contextmanager
from socket import create_server
from typing import NamedTuple

import pytest
import uvicorn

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


@contextmanager
def in_thread(settings, model=None):
    server = uvicorn.Server(uvicorn.Config(create_app(settings, model), log_config=None, access_log=False))
    with create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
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
    """Start a server for a model."""
    with ExitStack() as stack:
        yield lambda model: stack.enter_context(in_thread(Settings(), model))


@pytest.fixture
def command():
    """Start `moodring serve`, and give its process and a client."""
    started = []

    def command(*arguments, key=""):
        process = subprocess.Popen(
            [sys.executable, "-m", "moodring", "serve", "--port", "0", *arguments],
            env=os.environ | {"MOODRING_API_KEY": key},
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
