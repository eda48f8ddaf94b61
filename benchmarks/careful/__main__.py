"""Measure the careful model. Its test scores go into docs/careful.md; validation scores choose a design."""

import argparse

from benchmarks.careful.accuracy import by_kind, scores
from benchmarks.tables import PAGE, filled

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.careful", description=__doc__)
    parser.add_argument("--split", choices=("test", "validation"), default="test")
    split, page = parser.parse_args().split, PAGE.with_name("careful.md")
    found = scores(split)
    print(found, by_kind(split), sep="\n\n")
    if split == "test":
        page.write_text(filled(page.read_text("utf-8"), {"scores": found}), "utf-8")
