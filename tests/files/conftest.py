"""Saving a file and reading it back, for the tests of every format."""

import io
import json
import zipfile

import pytest

from moodring.files import ReadOptions, open_messages


def _as_bytes(content):
    if isinstance(content, dict | list):
        content = json.dumps(content, indent=1)
    if isinstance(content, tuple):
        content = "".join(json.dumps(record) + "\n" for record in content)
    return content.encode() if isinstance(content, str) else content


@pytest.fixture
def save(tmp_path):
    """Write bytes or text as they are, a dict or list as a JSON document, and a tuple as JSON Lines."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_as_bytes(content))
        return path

    return save


@pytest.fixture
def zipped():
    def zipped(files):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, _as_bytes(content))
        return buffer.getvalue()

    return zipped


@pytest.fixture
def rows():
    def rows(*paths, **options):
        return [row for batch in open_messages(paths, ReadOptions(**options)) for row in batch.to_pylist()]

    return rows


@pytest.fixture
def texts():
    def texts(*paths, **options):
        messages = open_messages(paths, ReadOptions(**options))
        return [text for batch in messages for text in messages.texts(batch).to_pylist()]

    return texts


@pytest.fixture
def posts(rows):
    return lambda *paths, **options: [tuple(row.values()) for row in rows(*paths, **options)]


@pytest.fixture
def small_blocks(monkeypatch):
    """Put the ends of blocks in the middle of everything."""
    monkeypatch.setattr("moodring.files.limits.BLOCK_BYTES", 512)
