"""moodring beside other ways to tell sentiment: accuracy, speed, memory and size."""


def compare() -> str:
    """Returns the table and draws the README's plot. Peers that build/benchmarks lacks are trained first."""
    # Imported late, since the processes whose memory is measured import this package too.
    from benchmarks.rivals.measuring import compared

    return compared()
