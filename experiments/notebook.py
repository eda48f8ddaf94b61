"""Doing runs, and keeping each one's result so that it is not done twice."""

import hashlib
import json
import time
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from experiments import models
from experiments.run import BUILT_IN, POOL, SEED, Answers, Result, Run
from moodring.atomic import replacing
from moodring.model import model

_DIGITS = 5


@cache
def built_in_digest() -> str:
    return hashlib.sha256(model.BUILT_IN.read_bytes()).hexdigest()


class Notebook:
    """`results` gets a JSON file for each run. `work` gets what can be made again: answers and vectors."""

    def __init__(self, results: Path, work: Path) -> None:
        self._results, self._work = results, work

    def result(self, name: str) -> Result | None:
        path = self._results / f"{name}.json"
        return json.loads(path.read_bytes()) if path.exists() else None

    def plan(self, run: Run) -> Result:
        """All that decides a result. One that was made to another plan is unfinished."""
        search = run.tuned_by and self.result(run.tuned_by)
        tuned = max(search["curve"], key=lambda point: point["f1"])["trial"] if search else {}
        plan = {
            "data": run.data.name,
            "sample": run.sample,
            "seed": SEED,
            "family": run.family,
            "preset": run.preset,
            "settings": {**tuned, **run.settings},
            "vectors": run.vectors and run.vectors.name,
            "members": {member.name: self._fingerprint(member) for member in run.members},
            "built_in": built_in_digest() if run.uses_built_in else None,
        }
        return json.loads(json.dumps(plan))

    def finished(self, run: Run) -> bool:
        result = self.result(run.name)
        return result is not None and result["plan"] == self.plan(run)

    def do(self, run: Run) -> Answers:
        for folder in (self._results, self._work):
            folder.mkdir(parents=True, exist_ok=True)
        parts, plan = run.data.load(), self.plan(run)
        members = [self._answers(member) for member in run.members]
        vectors = {"vectors": run.vectors.fetch(self._work)} if run.vectors else {}
        start = time.process_time()
        if run.family == POOL:
            # The built-in model has seen the validation texts, which would overrate whatever starts from it.
            answers, about = models.pooled(members, parts, equal=run.uses_built_in)
        elif run.family == BUILT_IN:
            answers, about = models.built_in(parts)
        else:
            answers, about = models.trained(run, parts, plan["settings"] | vectors)
        result = {"plan": plan, "cpu_seconds": round(time.process_time() - start), **about}
        with replacing(self._answers_path(run)) as path:
            np.savez(path, labels=answers.labels, offsets=answers.offsets, **answers.scores)
        scores = json.loads(
            json.dumps(run.data.measure(parts, answers)), parse_float=lambda text: round(float(text), _DIGITS)
        )
        with replacing(self._results / f"{run.name}.json") as path:
            path.write_bytes(_lines(result | scores))
        return answers

    def _answers(self, run: Run) -> Answers:
        """A finished run is done again if its answers were not kept."""
        if not (self.finished(run) and self._answers_path(run).exists()):
            return self.do(run)
        scores = dict(np.load(self._answers_path(run)))
        labels, offsets = scores.pop("labels").tolist(), scores.pop("offsets")
        return Answers(labels, scores, offsets)

    def _answers_path(self, run: Run) -> Path:
        return self._work / f"{run.name}-{self._fingerprint(run)}.npz"

    def _fingerprint(self, run: Run) -> str:
        return hashlib.sha256(json.dumps(self.plan(run), sort_keys=True).encode()).hexdigest()[:12]


def _lines(result: Result) -> bytes:
    """JSON with a line for each field."""
    fields = (
        msgspec.json.format(msgspec.json.encode({name: result[name]}), indent=0)[1:-1] for name in result
    )
    return b"{\n  " + b",\n  ".join(fields) + b"\n}\n"
