"use strict";
// `markdown(text)` gives an element that shows a text's headings, emphasis, lists, code, quotes and tables.
// Only formatting marks are removed, and a mark that may be arithmetic, a name or LaTeX stays as it was written.
// HTML, links and images stay text. Nesting is limited and every search stops at the next mark, so time is linear.
const markdown = (() => {
  const DEEPEST = 8;

  function node(tag, children = [], className = "") {
    const made = document.createElement(tag);
    if (className) made.className = className;
    let text = "";
    for (const child of children) {
      if (typeof child === "string") {
        text += child;
      } else {
        made.append(...[text, child].filter(Boolean));
        text = "";
      }
    }
    if (text) made.append(text);
    return made;
  }

  // Within a paragraph.

  const PIECE = new RegExp(
    [
      /(?<!`)``(?:(?!``).){1,2000}``(?!`)|(?<!`)`[^`\n]+`(?!`)/, // code
      /\$\$[^$]*\$\$|\$[^\s$][^$\n]*(?<=\S)\$(?!\d)/, // LaTeX, but not "$5 and $6"
      /\\[([](?:(?!\\[()[\]])[^]){0,2000}\\[)\]]/,
      /\\begin\{(?:(?!\\(?:begin|end)\{)[^]){0,2000}\\end\{/,
      /\\.|\*+|_+|[^`$\\*_|\n]+|[^]/,
    ].map((part) => part.source).join("|"),
    "g",
  );
  const EMPHASIS = /^(?:\*{1,3}|_{1,3})$/;
  const CODE = /^(``?)([^`].*)\1$/;

  const opens = (before, after) => /[\s([{"'“‘«¿¡—–*_]/.test(before) && !/[\s.,;:)\]}/=]/.test(after);
  const closes = (before, after) => !/[\s([{^\\/]/.test(before) && !/[\p{L}\p{N}({\\]/u.test(after);

  function emphasised(mark, children) {
    const inner = mark.length === 3 ? [node("em", children)] : children;
    return node(mark.length === 1 ? "em" : "strong", inner);
  }

  function inline(text) {
    const shown = [];
    let open = []; // The marks that await their pair, innermost last, each with its place in `shown`.
    const close = () => {
      const { mark, place } = open.pop();
      const children = shown.splice(place).slice(1);
      const isName = mark === "__" && children.length === 1 && /^[a-z]+$/.test(children[0]); // As in __init__.
      shown.push(isName ? mark + children[0] + mark : emphasised(mark, children));
    };
    for (const { 0: piece, index } of text.matchAll(PIECE)) {
      if (!EMPHASIS.test(piece)) {
        const code = piece.match(CODE);
        shown.push(code ? node("code", [code[2]]) : piece);
        if (piece === "\n") open = [];
        continue;
      }
      const [before, after] = [text[index - 1] ?? " ", text[index + piece.length] ?? " "];
      const [inner, outer] = [open.at(-1)?.mark, open.at(-2)?.mark];
      if (piece === inner && (closes(before, after) || before === ":")) {
        close();
      } else if (outer && piece === inner + outer && closes(before, after)) {
        close();
        close();
      } else {
        if (opens(before, after)) {
          open = [...open.filter(({ mark }) => mark !== piece), { mark: piece, place: shown.length }];
        }
        shown.push(piece);
      }
    }
    return shown;
  }

  // Blocks. Each reader takes the lines and a place in them, and gives an element and the place after it.

  const FENCE = /^( *)(`{3,}|~{3,})(?!~)([^`]*)$/;
  const HEADING = /^ {0,3}(#{1,6}) (?= *\S)(?![\d\s.,−-]*$)/; // "#### 42" marks an answer.
  const RULE = /^ {0,3}(?:-{3,}|\*{3,}) *$/;
  const QUOTE = /^ {0,3}>(?: |$)(?![-−]?\d(?!\d*[.)] ))/; // "> 5" is an inequality.
  const ITEM = /^( *)([-+*•]|\d{1,9}[.)]) (?= *\S)/;
  const MATHS_MARK = /\$\$|\\[\\[\]]|\\(?:begin|end)\{/g;

  const indentOf = (line) => line.search(/[^ ]|$/);
  const outdented = (line, by) => line.slice(Math.min(by, indentOf(line)));

  function endOf(lines, from, belongs) {
    let at = from;
    while (at < lines.length && belongs(lines[at])) at++;
    return at;
  }

  function fenced(lines, at) {
    const [, indent, fence, language] = lines[at].match(FENCE);
    const isLast = (line) => line.trim().startsWith(fence) && /^[`~]+$/.test(line.trim());
    const end = endOf(lines, at + 1, (line) => !isLast(line));
    const code = lines.slice(at + 1, end).map((line) => outdented(line, indent.length));
    const caption = language.trim() ? [node("small", [language.trim()])] : [];
    return [node("pre", [...caption, node("code", [code.join("\n")])]), end + 1];
  }

  function heading(lines, at) {
    // The smallest two, so that a text's headings rank below those of the page that shows it.
    const [mark, hashes] = lines[at].match(HEADING);
    return [node(hashes.length <= 2 ? "h5" : "h6", inline(lines[at].slice(mark.length))), at + 1];
  }

  function quote(lines, at, depth) {
    const end = endOf(lines, at, (line) => QUOTE.test(line));
    const inside = lines.slice(at, end).map((line) => line.replace(QUOTE, ""));
    return [node("blockquote", blocks(inside, depth + 1)), end];
  }

  function list(lines, at, depth) {
    const isNumbered = (line) => /^ *\d/.test(line);
    const numbered = isNumbered(lines[at]);
    const items = [];
    while (ITEM.test(lines[at] ?? "") && isNumbered(lines[at]) === numbered) {
      const [start, indent, marker] = lines[at].match(ITEM);
      const end = endOf(lines, at + 1, (line) => !line.trim() || indentOf(line) > indent.length);
      const first = lines[at].slice(start.length);
      const inside = [first, ...lines.slice(at + 1, end).map((line) => outdented(line, start.length))];
      // The marker stays as text: a browser would renumber, and a bullet could hide a sign.
      const shown = marker === "*" && !/^\d/.test(first) ? "•" : marker;
      items.push(node("li", [node("span", [`${shown} `]), node("div", blocks(inside, depth + 1))]));
      at = end;
    }
    return [node(numbered ? "ol" : "ul", items), at];
  }

  function cellsOf(line) {
    const cells = [""];
    for (const [piece] of line.trim().matchAll(PIECE)) {
      if (piece === "|") cells.push("");
      else cells[cells.length - 1] += piece;
    }
    return cells.slice(cells[0] ? 0 : 1, cells.at(-1) ? undefined : -1).map((cell) => cell.trim());
  }

  function startsTable(header, under = "") {
    return header.includes("|") && under.includes("|") && under.includes("-") && /^[-|: ]+$/.test(under);
  }

  function table(lines, at) {
    const end = endOf(lines, at, (line) => line.includes("|"));
    const [header, under, ...rows] = lines.slice(at, end).map(cellsOf);
    // In a ragged table a bar may be text, as in |x|.
    if ([under, ...rows].some((cells) => cells.length !== header.length)) {
      return [node("pre", [lines.slice(at, end).join("\n")]), end];
    }
    const row = (cells, tag) => node("tr", cells.map((cell) => node(tag, inline(cell))));
    const body = node("tbody", rows.map((cells) => row(cells, "td")));
    return [node("div", [node("table", [node("thead", [row(header, "th")]), body])], "wide"), end];
  }

  function paragraph(lines, at, depth) {
    let [end, inMaths] = [at, false];
    do {
      for (const [mark] of lines[end].matchAll(MATHS_MARK)) {
        if (mark === "$$") inMaths = !inMaths;
        else if (mark !== "\\\\") inMaths = mark === "\\[" || mark === "\\begin{";
      }
      end++;
    } while (lines[end]?.trim() && (inMaths || readerOf(lines, end, depth) === paragraph));
    return [node("p", inline(lines.slice(at, end).join("\n"))), end];
  }

  function readerOf(lines, at, depth) {
    const line = lines[at];
    if (FENCE.test(line)) return fenced;
    if (HEADING.test(line)) return heading;
    if (RULE.test(line)) return () => [node("hr"), at + 1];
    if (depth < DEEPEST && QUOTE.test(line)) return quote;
    if (depth < DEEPEST && ITEM.test(line)) return list;
    return startsTable(line, lines[at + 1]) ? table : paragraph;
  }

  function blocks(lines, depth) {
    const made = [];
    let at = 0;
    while ((at = endOf(lines, at, (line) => !line.trim())) < lines.length) {
      const [block, end] = readerOf(lines, at, depth)(lines, at, depth);
      made.push(block);
      at = end;
    }
    return made;
  }

  return (text) => node("div", blocks(text.split(/\r\n?|\n/), 0), "markdown");
})();
