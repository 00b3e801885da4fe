"""`xtrain report` for notebooks. Every start of the command imports this file, so other imports wait for a call."""

from __future__ import annotations

import os

from xtrain._launch import CLI, cannot_start, for_node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ReportError(Exception):
    """No report could be made, as for a missing file. A job that failed is no error: see the report's ``status``."""


class Report(dict[str, "Any"]):
    """What ``xtrain report --json`` prints. As a cell's last value, it shows the page that ``html`` holds."""

    def __init__(self, fields: dict[str, Any], html: str) -> None:
        super().__init__(fields)
        self.html = html

    def _repr_html_(self) -> str:
        from html import escape

        # In a frame with an origin of its own, the page shares no styles, ids or scripts with the notebook.
        return (
            '<div style="height:720px;resize:vertical;overflow:hidden;padding-bottom:12px">'
            '<iframe title="xtrain report" sandbox="allow-scripts" style="width:100%;height:100%;border:0" '
            f'srcdoc="{escape(self.html)}"></iframe></div>'
        )


def report(
    path: str | os.PathLike[str] | None = None,
    *more: str | os.PathLike[str],
    job: str | None = None,
    gpu_price: float | None = None,
) -> Report:
    """Explains a run: how it ended, where the time went and what to do next.

    Args:
        path: A log file, a folder or a run id. The default is the latest recorded run.
        more: More files of the same job.
        job: Of several jobs in a folder, the one to explain. The default is the latest.
        gpu_price: The price of one GPU for an hour, for a recorded run.

    Raises:
        ReportError: With the command's own message, when it cannot read its input.
    """
    import json
    import subprocess
    import tempfile
    import warnings

    targets = [os.path.expanduser(each) for each in (path, *more) if each is not None]
    flags = [f"--{name}={value}" for name, value in (("job", job), ("gpu-price", gpu_price)) if value is not None]
    with tempfile.TemporaryDirectory(prefix="xtrain-") as folder:
        page = os.path.join(folder, "report.html")
        try:
            done = subprocess.run(
                [*CLI, "report", "--json", "--html", page, *flags, "--", *targets],
                env=for_node(dict(os.environb)),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise ReportError(cannot_start(error)) from error
        said = done.stderr.replace(f"Wrote {page}\n", "").strip()
        if done.returncode != 0:
            raise ReportError(said.removeprefix("error: ") or f"xtrain report ended with status {done.returncode}.")
        if said:
            warnings.warn(said, stacklevel=2)
        with open(page, encoding="utf-8") as file:
            return Report(json.loads(done.stdout), file.read())
