"""HTML reports: one file each, with no script and nothing to fetch."""

from moodring.report.build import Report, build_report

__all__ = ["Report", "build_report"]
