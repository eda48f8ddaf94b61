"""moodring beside other ways to tell sentiment: accuracy, speed, memory and size.

The imports are late, since the processes whose memory is measured import this package too.
"""


def compare() -> str:
    """Peers that build/benchmarks lacks are trained first."""
    from benchmarks.rivals.contenders import CONTENDERS
    from benchmarks.rivals.measuring import HEAD, measured
    from benchmarks.tables import table

    return table(HEAD, measured(CONTENDERS))


def compare_ours() -> str:
    """The same table, with only moodring's rows and fastText's measured again."""
    from benchmarks.rivals.contenders import CONTENDERS
    from benchmarks.rivals.measuring import HEAD, measured
    from benchmarks.tables import PAGE, rows_of, table

    fresh = measured([each for each in CONTENDERS if each.name.startswith(("moodring", "fastText"))])
    rows = {row[0]: row for row in (*rows_of(PAGE.read_text("utf-8"), "peers"), *fresh)}
    return table(HEAD, [rows[each.name] for each in CONTENDERS])
