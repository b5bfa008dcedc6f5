"""Pages that are one offline file. Everything is escaped, and only the page's own script may run."""

import base64
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined


def rendered_page(package: str, name: str, **context: object) -> Iterator[str]:
    """Renders `assets/NAME.html` of a package, with the shared style, `NAME.css` and `NAME.js` inside it."""
    assets = files(package) / "assets"
    script = (assets / f"{name}.js").read_text("utf-8")
    style = (files("rasero.document") / "page.css").read_text("utf-8") + (assets / f"{name}.css").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return _templates(package).get_template(f"{name}.html").generate(script=script, style=style, policy=policy, **context)


@cache
def _templates(package: str) -> Environment:
    """Kept, because compiling a template takes longer than filling it for a small study."""
    return Environment(
        loader=PackageLoader(package, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
