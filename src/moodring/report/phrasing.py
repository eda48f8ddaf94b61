"""Numbers and dates as a page spells them."""

from datetime import datetime


def percent(share: float | None) -> str:
    """A share that is not quite none, or not quite all, never reads as if it were."""
    if share is None:
        return "–"
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def points(mood: float) -> str:
    rounded = round(100 * mood)
    return f"{rounded:+}".replace("-", "−") if rounded else "0"


def moment(time: str, clock: bool = True) -> str:
    """Anything but ISO 8601 is left as it is."""
    try:
        when = datetime.fromisoformat(time)
    except ValueError:
        return time
    return f"{when.day} {when:%b %Y}" + f", {when:%H:%M}" * (clock and "T" in time)


def period(start: str, unit: str, short: bool = False) -> str:
    if unit.endswith(("year", "years")):
        return start
    if unit in ("month", "quarter"):
        when = datetime.fromisoformat(f"{start}-01")
        return f"{when:%b %Y}" if unit == "month" else f"Q{(when.month + 2) // 3} {when.year}"
    if not short:
        return "Week of " * (unit == "week") + moment(start)
    when = datetime.fromisoformat(start)
    return f"{when.day} {when:%b}" + f" {when:%H:%M}" * ("T" in start)
