from importlib.resources import files
from xml.etree import ElementTree

from rasero.core.words import Voice
from rasero.document.grids import Share, Side, share_grid


def grid(*rows):
    """Draws a cell for each x, and leaves a gap for each dot."""
    shares = [
        [Share(0.5, "1/2", f"{y} {x}", f"#{y}-{x}") if sign == "x" else None for x, sign in enumerate(row)]
        for y, row in enumerate(rows)
    ]
    down, across = (Side("<side>", [f"<{n}>" for n in range(size)]) for size in (len(rows), len(rows[0])))
    return share_grid("Grid", down, across, shares, "Right replies.", Voice("en"))


def test_columns_that_do_not_fit_go_on_below():
    root = ElementTree.fromstring(grid("x" * 70, "x" * 70))
    cells = root.findall("{*}a/{*}rect")
    assert len({(cell.get("x"), cell.get("y")) for cell in cells}) == 140
    assert max(float(cell.get("x")) + float(cell.get("width")) for cell in cells) <= float(root.get("width")) <= 870


def test_arrows_cross_the_gaps_of_a_grid(page):
    page.set_content(grid(".x.x", "....", "x...", "..xx"))
    page.add_script_tag(content=(files("rasero.reporting") / "assets/grids.js").read_text("utf-8"))
    visited = []
    for key in ("Tab", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "End", "Home", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
        visited.append(page.evaluate("document.activeElement.getAttribute('aria-label')"))
    assert visited == ["0 1", "0 3", "0 3", "2 0", "3 2", "3 3", "3 2", "2 0", "0 1"]
