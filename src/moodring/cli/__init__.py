"""The `moodring` command. To add a command, write its file and give it a line here.

A command's file imports its work inside the function, so that `--help` loads neither Numba nor Arrow.
"""

from moodring.cli.adapt import adapt
from moodring.cli.app import app, main
from moodring.cli.compare import compare
from moodring.cli.distill import distill
from moodring.cli.evaluate import evaluate
from moodring.cli.explain import explain
from moodring.cli.predict import predict
from moodring.cli.report import report
from moodring.cli.serve import serve
from moodring.cli.topics import topics
from moodring.cli.train import train

app.command()(predict)
app.command()(report)
app.command()(adapt)
app.command()(train)
app.command()(evaluate)
app.command()(compare)
app.command()(distill)
app.command()(topics)
app.command()(explain)
app.command()(serve)

__all__ = ["app", "main"]
