"""Pages that are one offline file. Everything is escaped, and only the page's own script may run."""

import base64
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from rasero.document.template_cache import CompiledTemplates

_SHARED = ("page.css", "markdown.js", "autosave.js", "workpage.js")


def rendered_page(package: str, name: str, *inside: str, **context: object) -> Iterator[str]:
    """Renders `assets/NAME.html` of a package, with the shared style inside it.

    `inside` names the package's styles and scripts that go in too: by default, `NAME.css` and `NAME.js`.
    It may also name the scripts that lie beside this file, such as `markdown.js`.
    """
    wanted = ["page.css", *(inside or (f"{name}.css", f"{name}.js"))]
    assets = [(files("rasero.document") if file in _SHARED else files(package) / "assets") / file for file in wanted]
    script = "".join(asset.read_text("utf-8") for asset in assets if asset.name.endswith(".js"))
    style = "".join(asset.read_text("utf-8") for asset in assets if asset.name.endswith(".css"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return (
        _templates(package).get_template(f"{name}.html").generate(script=script, style=style, policy=policy, **context)
    )


@cache
def _templates(package: str) -> Environment:
    """Kept, because compiling a template takes longer than filling it for a small study."""
    return Environment(
        loader=PackageLoader(package, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=CompiledTemplates(package),
    )
