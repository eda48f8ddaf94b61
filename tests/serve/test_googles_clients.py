"""Google's own clients, pointed at this server."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from moodring.serve.settings import Settings

KEY = "open sesame+/"
DISCOVERY = "$discovery/rest?version=v1alpha1"
# The package `googleapis` hands its `discoverAPI` on to this small part of it.
NODE = """
const [url, key, body] = process.argv.slice(1);
new (require("googleapis-common").Discovery)({}).discoverAPI(url).then(async (make) => {
  const { comments } = make({});
  const { data } = await comments.analyze({ key, resource: JSON.parse(body) });
  const error = await comments.analyze({ key: "wrong", resource: JSON.parse(body) }).catch((e) => e);
  console.log(JSON.stringify([data, error.status, error.message]));
});
"""


def request(text):
    return {"comment": {"text": text}, "requestedAttributes": {"TOXICITY": {}, "THREAT": {}}}


@pytest.fixture(scope="module")
def server(serving, moderator):
    with serving(Settings(key=KEY), moderator) as client:
        yield client


@pytest.fixture
def plainly(server):
    return lambda body: server.ask("/v1alpha1/comments:analyze", body, Authorization=f"Bearer {KEY}").json


@pytest.fixture
def client_with(server):
    discovery = pytest.importorskip("googleapiclient.discovery")
    return lambda key: discovery.build(
        "commentanalyzer",
        "v1alpha1",
        developerKey=key,
        discoveryServiceUrl=server.url + DISCOVERY,
        static_discovery=False,
    )


def test_python_client_gets_scores_and_errors(client_with, plainly):
    from googleapiclient.errors import HttpError

    comments = client_with(KEY).comments()
    assert comments.analyze(body=request("a threat")).execute() == plainly(request("a threat"))
    for call, status, words in (
        (comments.analyze(body=request("привет")), 400, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"),
        (comments.suggestscore(body={}), 501, "moodring adapt"),
        (client_with("wrong").comments().analyze(body=request("a")), 401, "API key not valid"),
    ):
        with pytest.raises(HttpError, match=words) as error:
            call.execute()
        assert error.value.status_code == status


def test_python_client_sends_batches(client_with, plainly):
    client, answers = client_with(KEY), {}
    bodies = {
        f"the text numbered {at}": request(text) for at, text in enumerate(["threat 🔪\n\nx", "hi", ""] * 20)
    }

    def keep(name, response, error):
        answers[name] = json.loads(error.content) if error else response

    batch = client.new_batch_http_request(keep)
    for name, body in bodies.items():
        batch.add(client.comments().analyze(body=body), request_id=name)
    batch.execute()
    assert answers == {name: plainly(body) for name, body in bodies.items()}


def test_node_client_gets_scores_and_errors(server, plainly):
    folder, body = Path(__file__).parent, request("a threat")
    if not shutil.which("node") or not (folder / "node_modules" / "googleapis-common").exists():
        pytest.skip("it needs Node, and npm install --no-save --prefix tests/serve googleapis-common@8")
    printed = subprocess.check_output(
        ["node", "-e", NODE, server.url + DISCOVERY, KEY, json.dumps(body)], cwd=folder
    )
    data, status, message = json.loads(printed)
    assert (data, status) == (plainly(body), 401) and "API key not valid" in message
