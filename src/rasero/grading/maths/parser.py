"""The grammar, by recursive descent. From the loosest binding to the tightest:

list      relation ("," | ";" | "or" | "and") relation …
relation  ratio ("=" | "≈" | "<" | "∈" | …) ratio …
ratio     union ":" union …
union     sum ("∪" | "∖") sum …, then any words
sum       product ("+" | "-" | "±") product …
product   signed ("*" | "/" | nothing) signed …
power     atom ("!" | "°" | "%" | "^" exponent) …
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rasero.grading.maths.tokens import Token
from rasero.grading.maths.tree import REALS, Node, Unreadable, call, negated, number, quotient

MAX_DEPTH = 30
_END = Token("sign", "")
_RELATIONS = ("=", "≈", "<", ">", "≤", "≥", "≠", "∈")
_SIGNS = ("+", "-", "±", "∓")
_ENCLOSING = {"|": ("|", "abs"), "⌊": ("⌋", "floor"), "⌈": ("⌉", "ceil")}
_ACCENTS = ("\\dot", "\\ddot", "\\hat", "\\bar", "\\vec", "\\tilde")
_OPENINGS = ("(", "[", "{", "√", "⌊", "⌈", "\\frac", "\\binom", "begin", *_ACCENTS)
_INVERTIBLE = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh")


class Parser:
    """Reads one formula from the start of the tokens, and leaves the rest."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = list(tokens)
        self._at = 0
        self._depth = 0
        self._in_bars = False
        self.words: list[list[str]] = []
        """Each run of words that followed a value, such as its unit."""

    def rest(self) -> list[Token]:
        return self._tokens[self._at :]

    def statement(self) -> Node:
        """Reads a formula, and the same in other terms if that follows."""
        first = self.formula()
        return Node("restated", (first, self.formula())) if self._take("⇔") else first

    def formula(self) -> Node:
        parts, joints = [self._relation()], set()
        while self._peek().text in (",", ";", "or", "and"):
            start, joint = self._at, self._next().text
            joint = self._take("or", "and") or joint
            if self._peek().kind == "word" or self._peek() == _END:
                self._at = start
                break
            joints.add(joint)
            parts.append(self._relation())
        if len(parts) == 1:
            return parts[0]
        if {"or", "and"} <= joints:
            raise Unreadable
        return Node("list", tuple(parts), next((word for word in ("or", "and") if word in joints), ","))

    def _peek(self, ahead: int = 0) -> Token:
        at = self._at + ahead
        return self._tokens[at] if at < len(self._tokens) else _END

    def _next(self) -> Token:
        token = self._peek()
        self._at += 1
        return token

    def _take(self, *texts: str) -> str | None:
        if self._at < len(self._tokens) and self._tokens[self._at].text in texts:
            return self._next().text
        return None

    def _expect(self, *texts: str) -> str:
        if taken := self._take(*texts):
            return taken
        raise Unreadable

    @contextmanager
    def _deeper(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Unreadable
        yield
        self._depth -= 1

    def _relation(self) -> Node:
        sides, signs = [self._ratio()], ""
        while sign := self._take(*_RELATIONS):
            signs += sign
            sides.append(self._ratio())
        return Node("relation", tuple(sides), signs) if signs else sides[0]

    def _ratio(self) -> Node:
        terms = [self._union()]
        while self._take(":"):
            terms.append(self._union())
        return Node("ratio", tuple(terms)) if len(terms) > 1 else terms[0]

    def _union(self) -> Node:
        parts = [self._sum()]
        while self._take("∪"):
            parts.append(self._sum())
        node = Node("union", tuple(parts)) if len(parts) > 1 else parts[0]
        if self._take("∖"):
            node = Node("without", (node, self._sum()))
        self._trailing_words()
        return node

    def _trailing_words(self) -> None:
        words: list[str] = []
        while self._peek().kind == "word" and self._peek().text not in ("or", "and"):
            words.append(self._next().text)
            if self._take("^"):
                words.append("^" + self._exponent().text)
            if self._peek().text == "/" and self._peek(1).kind in ("word", "letter"):
                self._tokens[self._at + 1] = Token("word", self._peek(1).text)
                words.append(self._next().text)
        if words:
            self.words.append(words)

    def _sum(self) -> Node:
        terms = [self._product()]
        while sign := self._take(*_SIGNS):
            terms.append(_with_sign(sign, self._product()))
        if len(terms) == 2 and terms[0] == REALS and terms[1].op == "negate":
            return Node("without", (REALS, terms[1].parts[0]))
        return Node("add", tuple(terms)) if len(terms) > 1 else terms[0]

    def _product(self) -> Node:
        if sign := self._take(*_SIGNS):
            with self._deeper():
                return _with_sign(sign, self._product())
        factors = [self._power()]
        while True:
            if operator := self._take("*", "/"):
                factor = self._signed(self._power)
                factors.append(Node("invert", (factor,)) if operator == "/" else factor)
            elif self._starts_factor():
                factors.append(self._power())
            else:
                return _multiplied(factors)

    def _starts_factor(self) -> bool:
        token = self._peek()
        if token.kind == "number":
            return self._peek(-1).text in (")", "!")
        if token.text == "(" and self._peek(1).kind == "word":
            return False
        if token.text == "{" and self._peek(1).kind == "number" and self._peek(2).text == "}":
            return False  # {1}{2} may be 12, or two answers
        if token.text == "|":
            return not self._in_bars
        return token.kind in ("letter", "function") or (token.kind == "sign" and token.text in _OPENINGS)

    def _signed(self, read: Callable[[], Node]) -> Node:
        sign = self._take(*_SIGNS)
        return _with_sign(sign or "+", read())

    def _power(self) -> Node:
        node = self._atom()
        if self._take("!"):
            node = call("double factorial" if self._take("!") else "factorial", node)
        if self._take("^"):
            node = Node("power", (node, self._exponent()))
        if mark := self._take("°", "%"):
            node = Node("mark", (node,), mark)
        return node

    def _exponent(self) -> Node:
        with self._deeper():
            sign = self._take(*_SIGNS) or "+"
            node = self._atom(alone=True)
            if self._take("^"):
                node = Node("power", (node, self._exponent()))
            return _with_sign(sign, node)

    def _atom(self, alone: bool = False) -> Node:
        """`alone` keeps the atom from joining what follows: the 2 of x^2\\frac12 starts no mixed number."""
        with self._deeper():
            token = self._next()
            if token.kind == "number":
                return number(token.text) if alone else self._number(token.text)
            if token.kind == "letter":
                return self._symbol(token.text, alone)
            if token.kind == "function":
                return self._function(token.text)
            if token.kind == "word":
                raise Unreadable
            return self._construct(token.text)

    def _construct(self, sign: str) -> Node:
        match sign:
            case "(" | "[" | "⟨" | "{" | "⦃":
                outside, self._in_bars = self._in_bars, False
                node = self._braces(sign) if sign in "{⦃" else self._brackets(sign)
                self._in_bars = outside
                return node
            case "|" | "⌊" | "⌈":
                closing, name = _ENCLOSING[sign]
                outside, self._in_bars = self._in_bars, sign == "|"
                inside = self._sum()
                self._in_bars = outside
                self._expect(closing)
                return call(name, inside)
            case "√":
                index = self._atom() if self._peek().text == "[" else number(2)
                return _root(self._signed(lambda: self._atom(alone=True)), index)
            case "\\frac":
                return quotient(self._argument(), self._argument())
            case "\\binom":
                return call("binomial", self._argument(), self._argument())
            case "begin":
                return self._matrix()
            case "ℝ":
                return REALS
            case "∅":
                return Node("set")
        if sign in _ACCENTS and (accented := self._argument()).op == "symbol":
            return self._symbol(sign + accented.text)
        raise Unreadable

    def _argument(self) -> Node:
        """Reads the argument of a LaTeX command, which without braces is one digit."""
        token = self._peek()
        if token.kind == "number" and len(token.text) > 1 and token.text.isdigit():
            self._tokens[self._at] = Token("number", token.text[1:])
            return number(token.text[0])
        return self._atom(alone=True)

    def _number(self, digits: str) -> Node:
        if self._peek().text.startswith("_"):  # a numeral in another base is a name
            return Node("symbol", text=digits + self._next().text)
        ahead = [self._peek(step).text for step in range(7)]
        if digits.isdigit() and ahead[0] == "\\frac":
            braced = ahead[1::3] == ["{", "{"] and ahead[3::3] == ["}", "}"]
            above, below = (ahead[2], ahead[5]) if braced else (ahead[1][:1], ahead[1][1:])
            if above.isdecimal() and below.isdecimal() and int(above) < int(below):
                return Node("add", (number(digits), self._atom()))
        return number(digits)

    def _symbol(self, name: str, alone: bool = False) -> Node:
        while self._peek().text == "'" or self._peek().text.startswith("_"):
            name += self._next().text
        if name in ("π", "e", "i", "∞"):
            return Node("constant", text=name)
        if name in "fgh" and [self._peek(step).text for step in range(6)] == ["^", "{", "-", "1", "}", "("]:
            self._at += 5
            name += "⁻¹"
        if not alone and self._peek().text == "(" and (name == "f" or self._simple_arguments()):
            start = self._at
            self._atom()
            name += "".join(token.text for token in self._tokens[start : self._at])
        return Node("symbol", text=name)

    def _simple_arguments(self) -> bool:
        """Tells u(t) and g(2, 3), which are values of unknown functions, from the product x(x + 1)."""
        return self._peek(1).kind in ("letter", "number") and self._peek(2).text in (")", ",")

    def _function(self, name: str) -> Node:
        base = self._base() if name == "log" else None
        exponent = self._exponent() if self._take("^") else None
        if exponent == negated(number(1)):
            if name not in _INVERTIBLE:
                raise Unreadable
            name, exponent = "a" + name, None
        argument = self._function_argument()
        arguments = argument.parts if argument.op == "brackets" else (argument,)
        if base:
            node = quotient(call("ln", *arguments), call("ln", base))
        elif name in ("sqrt", "cbrt"):
            node = _root(argument, number(2 if name == "sqrt" else 3))
        else:
            node = call(name, *arguments)
        return Node("power", (node, exponent)) if exponent else node

    def _base(self) -> Node:
        if not self._peek().text.startswith("_"):
            return number(10)
        base = self._next().text[1:]
        above, _, below = base.partition("/")
        if above.isdecimal() and (below or "1").isdecimal():
            return quotient(number(above), number(below or 1))
        if len(base) != 1:
            raise Unreadable
        return Node("constant" if base in "eπ" else "symbol", text=base)

    def _function_argument(self) -> Node:
        """Without brackets the argument runs to the next sign, bracket or function: sin 2x cos x."""
        if self._peek().text in ("(", "[", "{"):
            return self._atom()
        factors = [self._signed(self._power)]
        while self._peek().kind == "letter":
            factors.append(self._power())
        return _multiplied(factors)

    def _brackets(self, opening: str) -> Node:
        inside = self.formula()
        pair = opening + self._expect(")", "]", "⟩")
        if inside.op == "list" and inside.text == ",":
            if pair != "⟨⟩" and ("⟨" in pair or "⟩" in pair):
                raise Unreadable
            if pair == "[]" and all(part.op == "brackets" and part.text == "[]" for part in inside.parts):
                return Node("matrix", tuple(Node("row", row.parts) for row in inside.parts))
            return Node("brackets", inside.parts, pair)
        if pair not in ("()", "[]"):
            raise Unreadable
        return inside

    def _braces(self, opening: str) -> Node:
        closing = "}" if opening == "{" else "⦄"
        if self._take(closing):
            return Node("set")
        if self._peek().kind == "letter" and self._peek(1).text == "∈" and self._peek(2).text == "ℝ":
            del self._tokens[self._at + 1 : self._at + 3]
        if opening == "⦃" and self._peek().kind == "letter" and self._peek(1).text in ("|", ":"):
            variable = self._next().text
            self._next()
            condition = self.formula()
            self._expect(closing)
            if condition.symbols() != {variable}:
                raise Unreadable
            return condition
        inside = self.formula()
        if opening == "{" and (command := self._take("\\over", "\\choose")):
            below = self._sum()
            inside = quotient(inside, below) if command == "\\over" else call("binomial", inside, below)
        self._expect(closing)
        if inside.op == "list" and inside.text == ",":
            return Node("set", inside.parts)
        return inside if opening == "{" else Node("set", (inside,))

    def _matrix(self) -> Node:
        rows = []
        while not self._take("end"):
            cells = [self._sum()]
            while self._take("&"):
                cells.append(self._sum())
            rows.append(Node("row", tuple(cells)))
            if self._peek().text != "end":
                self._expect("\\\\")
        return Node("matrix", tuple(rows))


def _with_sign(sign: str, node: Node) -> Node:
    if sign == "+":
        return node
    if sign == "-":
        return _multiplied([negated(number(1)), node]) if node.op == "matrix" else negated(node)
    return Node("either", (node,), sign)


def _root(radicand: Node, index: Node) -> Node:
    return Node("power", (radicand, Node("invert", (index,))))


def _multiplied(factors: list[Node]) -> Node:
    *scalars, last = factors
    if not scalars:
        return last
    if last.op != "matrix" or any(node.op == "matrix" for scalar in scalars for node in scalar.walk()):
        return Node("multiply", tuple(factors))
    rows = [tuple(Node("multiply", (*scalars, cell)) for cell in row.parts) for row in last.parts]
    return Node("matrix", tuple(Node("row", cells) for cells in rows))
