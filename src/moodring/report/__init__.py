"""Reports: a page with no script and nothing to fetch, a workbook, or figures."""

from moodring.report.build import Report, build_report

__all__ = ["Report", "build_report"]
