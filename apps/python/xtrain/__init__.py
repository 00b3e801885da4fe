"""Explains LLM post-training jobs. In a notebook, ``xtrain.report("train.log")`` shows the report."""

from xtrain._report import Report, ReportError, report

__all__ = ["Report", "ReportError", "report"]
