"""The Unicode sign that each LaTeX command stands for."""

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau "
    "upsilon phi chi psi omega"
)
_LOWER_GREEK = {name: chr(ord("α") + place) for place, name in enumerate(_GREEK.split())}
_UPPER_GREEK = {name.capitalize(): letter.upper() for name, letter in _LOWER_GREEK.items()}
_FUNCTIONS = "sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan log ln lg exp min max lim det gcd mod"
_COMMANDS_BY_SIGN = {
    "ε": "varepsilon", "θ": "vartheta", "φ": "varphi", "ρ": "varrho",
    "¬": "neg lnot", "∧": "land wedge", "∨": "lor vee", "⊕": "oplus", "⊗": "otimes", "⊤": "top", "⊥": "bot perp",
    "∀": "forall", "∃": "exists", "∄": "nexists", "⊢": "vdash", "⊨": "models vDash", "∴": "therefore",
    "→": "to rightarrow longrightarrow", "←": "gets leftarrow longleftarrow", "↦": "mapsto",
    "↔": "leftrightarrow longleftrightarrow", "⇒": "Rightarrow Longrightarrow implies", "⇐": "Leftarrow",
    "⇔": "Leftrightarrow Longleftrightarrow iff", "⇌": "rightleftharpoons", "↑": "uparrow", "↓": "downarrow",
    "∪": "cup", "∩": "cap", "∈": "in", "∉": "notin", "∋": "ni", "∅": "emptyset varnothing", "∖": "setminus",
    "⊂": "subset", "⊆": "subseteq", "⊊": "subsetneq", "⊃": "supset", "⊇": "supseteq",
    "≤": "le leq leqslant", "≥": "ge geq geqslant", "≠": "ne neq", "<": "lt textless", ">": "gt textgreater",
    "≪": "ll", "≫": "gg", "≈": "approx", "≡": "equiv", "≅": "cong", "≃": "simeq", "~": "sim", "∝": "propto",
    "×": "times", "·": "cdot", "÷": "div", "±": "pm", "∓": "mp", "*": "ast", "∘": "circ", "°": "degree textdegree",
    "√": "sqrt", "∞": "infty", "∂": "partial", "∇": "nabla", "∑": "sum", "∏": "prod", "∫": "int", "∮": "oint",
    "∠": "angle", "△": "triangle", "□": "square Box", "◇": "Diamond", "∥": "parallel", "|": "mid vert lvert rvert",
    "⌊": "lfloor", "⌋": "rfloor", "⌈": "lceil", "⌉": "rceil", "⟨": "langle", "⟩": "rangle", "'": "prime",
    "{": "lbrace", "}": "rbrace", "...": "dots ldots cdots", "ħ": "hbar", "l": "ell", "א": "aleph", "†": "dagger",
    "♯": "sharp", "♭": "flat", "€": "euro", "£": "pounds", "§": "S", "Å": "AA", "ß": "ss", ":": "colon",
}  # fmt: skip

SIGNS = (
    _LOWER_GREEK
    | _UPPER_GREEK
    | {name: name for name in _FUNCTIONS.split()}
    | {name: sign for sign, names in _COMMANDS_BY_SIGN.items() for name in names.split()}
)
"""By the command's name, without its backslash."""

ACCENTS = {"'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", "~": "\u0303"}
"""The combining mark of each accent command, as in `\\'a`."""

MARKS = {"bar": "\u0304", "overline": "\u0304", "hat": "\u0302", "tilde": "\u0303", "vec": "\u20d7"}
"""The combining mark of each command that marks a variable, as in `\\bar{x}`."""

LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("’‘′ʼ", "'")
    | dict.fromkeys("“”«»„", '"')
    | dict.fromkeys("⁄∕", "/")
    | dict.fromkeys("⋅∙", "·")
    | dict.fromkeys("⟶➔➜➡⮕", "→")
    | {"⟹": "⇒", "⟺": "⇔", "⟷": "↔", "⩽": "≤", "⩾": "≥", "∼": "~", "∗": "*", "∣": "|", "∆": "Δ", "✕": "×"}
)
"""Characters that are one sign in two shapes."""
