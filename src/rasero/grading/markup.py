"""Turn an answer written in LaTeX, markdown, HTML or fancy Unicode into plain signs."""

import html
import re
import unicodedata

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "‐": "-", "‑": "-", "‒": "-", "⁄": "/", "∕": "/", "⋅": "·", "∙": "·", "✕": "×", "∗": "×"}
    | {"∼": "~", "≃": "≈", "≅": "≈", "≐": "≈", "⟹": "→", "⇒": "→", "⟶": "→", "➔": "→", "➜": "→", "➡": "→"}
    | {"⇨": "→", "⮕": "→", "↔": "→"}
)
_COMMAND_SIGNS = {
    "×": "times",
    "·": "cdot",
    "≈": "approx simeq cong doteq thickapprox",
    "~": "sim",
    "→": "to rightarrow Rightarrow longrightarrow Longrightarrow implies mapsto",
    "±": "pm mp",
    "…": "dots ldots cdots",
    "°": "circ degree",
    "=": "equiv",
    "µ": "mu",
    "Ω": "Omega",
    " ": "boxed fbox text textbf textit textrm textsf texttt textnormal mathrm mathbf mathit mathsf mathtt "
    "mbox bf rm bm boldsymbol emph underline operatorname left right big Big bigl bigr large Large "
    "displaystyle textstyle quad qquad num SI si unit euro pounds therefore checkmark blacksquare square",
}
_COMMANDS = {name: sign for sign, names in _COMMAND_SIGNS.items() for name in names.split()}

_INTEGER = r"\s*+(-?\s*+\d[\d., ]*+)"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"<sup>([^<>]{1,20})</sup>", r"^(\1)"),
        (r'</?[a-zA-Z|](?:[^<>=]|="){0,80}>|\\(?:left|right)\.', " "),
        (r"<(\s?[-+]?\d[^<>]{0,200})>", r" \1 "),
        (r"\\(?:begin|end|color|textcolor|hspace)\{[^{}]{0,30}\}|\\\\|&(?==|\\)", " "),
        (r"(?:\\text)?\{([.,])\}(?: (?=\d{3}))?|([.,])\\[,!]", r"\1\2"),
        (r"\\!|\\(?=[*.])", ""),
        (r"\\[pb]mod *+\{?[\d^ ,]++\}?", " "),
        (r"\\xrightarrow\{[^{}]{0,30}\}", "→"),
        (r"\{(\d++) ?\\over ?(\d++)\}", r'"\1/\2"'),
        (r"\\[dt]?frac\{(\\(?:text|mathrm)\{[a-zA-Z]++\})\}\{(\\(?:text|mathrm)\{[a-zA-Z]++\})[^{}]{0,3}\}", r"\1"),
        (r" ?(?:\\[,;: ]|\{(?:\\,| )\}) ?", " "),
        (r"(?<=\d)~(?=\d{3}(?!\d)|\\)", " "),
        # The quotes keep 2\frac{100}{3} from reading as 2 100/3.
        (rf"\\[dtcs]?frac\s*+\{{{_INTEGER}\}}\s*+\{{{_INTEGER}\}}", r'"\1/\2"'),
        (r"\\[dt]?frac ?\{?(\d)[} ]?(\d)(?![\d}])", r'"\1/\2"'),
        (r"\^\{ ?([-+]? ?\d++) ?\}", r"^(\1)"),
        (r"\^\{?(?:\\circ|\*|\\ast|\\star)\}?", " "),
        (r"(?<=[^\W\d])_\{(\w{1,20})\}", r"_\1"),
        (r"\\[()\[\]]", " "),
        (r"\\([%$_#])", r"\1"),
        (r"(?<=\d)(?:\*\*| \*\* )(?=[-(]?\d)", "^"),
        (r"(?<=[\d)])\*(?=[-(]?\d|[a-zA-Z]\b)|(?<= )\*(?= ?[\d(])(?<=[^:] \*)(?![\d.,]++\*)", "×"),
        (r"-{1,3}>|={1,2}>", "→"),
        (r"\+/?-", "±"),
    ]
]
_RECURRING = re.compile(r"(?<![\d.,])(\d{1,50})[.,](\d{0,50})\\(?:overline|bar)\{(\d{1,50})\}")
_COMMAND = re.compile(r"\\([a-zA-Z]++)")
_WRAPPING = re.compile(r"[*`{}$]|(?<![^\W_])#|(?<![^\W_])_|_(?![^\W_])")


def plain(text: str) -> str:
    """Commands with a meaning that we do not read, such as \\sqrt, keep their backslash."""
    text = html.unescape(text) if ";" in text else text
    if not text.isascii():
        # Before NFKC, which would make 10⁶ into 106 and 3½ into 31/2.
        text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]++", lambda raised: f"^({raised[0].translate(_SUPERSCRIPTS)})", text)
        text = re.sub("[₀-₉]++", r"_\g<0>", text)
        text = re.sub("[¼-¾⅐-⅞]", r'"\g<0>"', text)
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    text = re.sub(r"\s", " ", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _RECURRING.sub(_as_fraction, text)
    text = _COMMAND.sub(lambda command: _COMMANDS.get(command[1], command[0]), text)
    return _WRAPPING.sub(" ", text).strip()


def _as_fraction(recurring: re.Match[str]) -> str:
    whole, fixed, cycle = recurring.groups()
    return f'"{int(whole + fixed + cycle) - int(whole + fixed)}/{"9" * len(cycle)}{"0" * len(fixed)}"'
