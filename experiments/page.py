"""The cells that both papers' tables have."""

from collections.abc import Mapping

from experiments.run import Result, Run

Done = Mapping[str, tuple[Run, Result]]  # by name, in the paper's order
_NOISE = 0.01  # a smaller lead may be one seed's luck


def starting(done: Done, prefix: str) -> list[tuple[Run, Result]]:
    return [pair for name, pair in done.items() if name.startswith(prefix)]


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def with_margin(scores: Result, measure: str) -> str:
    """With half the width of its 95% interval."""
    low, high = scores["intervals"][measure]
    return f"{percent(scores[measure])} ± {percent((high - low) / 2)}"


def verdict(lead: float) -> str:
    return "too close to tell" if abs(lead) < _NOISE else "yes" if lead > 0 else "no"


def title(run: Run) -> str:
    return f"{run.title} †" if run.uses_built_in else run.title


def epochs(result: Result) -> str:
    """For a network, the epoch that was kept and how many were run."""
    if "patience" not in result.get("settings", {}):
        return ""
    scores = [point["f1"] for point in result["curve"]]
    return f"{len(scores) - scores[::-1].index(max(scores))} of {len(scores)}"
