"""The script that formats Markdown, in real browsers."""

import random
import re
from importlib.resources import files

import pytest

FORMATTED = {
    "## A *b*\n### c": "<h5>A <em>b</em></h5><h6>c</h6>",
    "**Answer:** 2*3": "<p><strong>Answer:</strong> 2*3</p>",
    "**a *b*** ***c*** ¿_d_?": "<p><strong>a <em>b</em></strong> <strong><em>c</em></strong> ¿<em>d</em>?</p>",
    "$5 or **$6**": "<p>$5 or <strong>$6</strong></p>",
    "`*a*` ``b`c``": "<p><code>*a*</code> <code>b`c</code></p>",
    "```py\n# *a*\n\n  b\n```\nc": "<pre><small>py</small><code># *a*\n\n  b</code></pre><p>c</p>",
    "```\nnever closed": "<pre><code>never closed</code></pre>",
    "> a\n> > b\n\n---": "<blockquote><p>a</p><blockquote><p>b</p></blockquote></blockquote><hr>",
    "7) a\n   * b\n\n7) c": "<ol><li><span>7) </span><div><p>a</p><ul><li><span>• </span><div><p>b</p></div></li></ul>"
    "</div></li><li><span>7) </span><div><p>c</p></div></li></ol>",
    "| a | b |\n|--|-:|\n| $|x|$ | |": '<div class="wide"><table><thead><tr><th>a</th><th>b</th></tr></thead>'
    "<tbody><tr><td>$|x|$</td><td></td></tr></tbody></table></div>",
}
UNCHANGED = [
    "2 * 3 * 4 = 2*3*4 = (1+1)*3*(2+2), and 2**3**2",
    "a_1 + b_1, snake_case_name, __init__, x_{1} + y_{2}, ____",
    "f(*args, **kwargs), *.txt or a.*, p* and q*",
    r"$a *b* c$ \(a _b_ c\) \[ *x* \] \{1\} \\ \* \frac{a}{b}",
    "$$\na\n- b\n# c\n> d *e*\n$$",
    "\\begin{align}\na \\\\[2pt]\n* b _c_\n\\end{align}",
    "#### 42",
    "#1 and #2",
    "> 5",
    ">= x",
    ">>> 1",
    "- 5",
    "* 4",
    "1986. A year",
    "~5 to ~~6",
    "| a | b |\n|--|--|\n| |x| | 2 |",
    "<img src=x onerror=alert(1)> <b>a</b> &amp; <!-- b --> ![c](x.png) [d](javascript:alert(1))",
]
HOSTILE = ["*a ", "**a *b ", "_", "`", "`` `", "$a ", "\\(", "\\[\n", "\\begin{", "> ", "- ", "1. ", " ", "~", "#", "|"]


@pytest.fixture
def formatted(each_page):
    script = (files("rasero.document") / "markdown.js").read_text("utf-8")
    function = f"(given) => {{ {script} return given.texts.map((text) => markdown(text)[given.part]); }}"
    return lambda texts, part: each_page.evaluate(function, {"texts": texts, "part": part})


def test_marks_become_elements_and_what_only_looks_like_one_stays(formatted):
    assert formatted(list(FORMATTED), "innerHTML") == list(FORMATTED.values())
    assert formatted(UNCHANGED, "textContent") == UNCHANGED


def test_no_mix_of_marks_loses_text_or_breaks_the_script(formatted):
    draws = random.Random(1)
    pieces = [*HOSTILE, "\n", "\n", "\n\n", "```", "|-|\n", "# ", "*", "**", "$", "\\)", "a", "ñ", "12", "+ ", "<i>"]
    texts = ["".join(draws.choices(pieces, k=draws.randint(1, 25))) for _ in range(1500)]
    # Long runs, on which unlimited nesting would overflow the stack.
    texts += [piece * (60_000 // len(piece)) + "`x" for piece in HOSTILE]
    marks = re.compile(r"[-*•_`~#>|\s]")
    assert [marks.sub("", text) for text in formatted(texts, "textContent")] == [marks.sub("", text) for text in texts]
