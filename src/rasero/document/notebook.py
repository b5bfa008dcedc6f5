"""A page inside a notebook, in a frame that keeps each from the other's styles, scripts and data."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

LARGEST_PAGE = 20_000_000
"""A notebook saves what it displays, so a larger page is shown by its findings alone."""


def framed(page: str, findings: Sequence[str], path: Path | None) -> str:
    """Gives the HTML that displays a page."""
    if len(page) > LARGEST_PAGE:
        return _findings_alone(findings, path)
    # Without a base of its own, a link to a section would load the notebook's address in the frame.
    page = page.replace("<head>", '<head><base href="about:srcdoc">', 1)
    return (
        '<iframe title="Rasero" sandbox="allow-scripts allow-downloads" '
        f'style="width: 100%; height: 42rem; border: 1px solid #d9dde3" srcdoc="{escape(page)}"></iframe>'
    )


def framed_file(path: Path, findings: Sequence[str]) -> str:
    """Gives the HTML that displays the page in a file, or its findings if the file is too large or gone."""
    if not path.is_file() or path.stat().st_size > LARGEST_PAGE:
        return _findings_alone(findings, path)
    return framed(path.read_text("utf-8"), findings, path)


def _findings_alone(findings: Sequence[str], path: Path | None) -> str:
    points = "".join(f"<li>{escape(finding)}</li>" for finding in findings)
    return f"<ul>{points}</ul>" + (f"<p><code>{escape(str(path))}</code></p>" if path else "")
