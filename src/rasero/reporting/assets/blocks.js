"use strict";
// Unfolding tables, and saving tables and charts.

const DETAIL = document.documentElement.lang === "es" ? "detalle" : "detail";

function grid(table) {
  const [header, ...rows] = [...table.rows].map((tr) =>
    [...tr.cells].map((cell) => ({
      text: (cell.querySelector("a, span") ?? cell).textContent.trim(),
      aside: cell.querySelector("small")?.textContent ?? "",
    })),
  );
  const split = header.map((_, x) => rows.some((cells) => cells[x].aside));
  header.forEach((cell) => (cell.aside = `${cell.text} (${DETAIL})`));
  return [header, ...rows].map((cells) => cells.flatMap((cell, x) => (split[x] ? [cell.text, cell.aside] : cell.text)));
}

function csv(figure) {
  const between = document.documentElement.lang === "es" ? ";" : ",";
  // A leading apostrophe keeps a name from running as a formula; spaces keep 3/4 from becoming a date.
  const safe = (text) =>
    text.replace(/^[=+@-]/, "'$&").replace(/^−(?=[\d.,]+$)/, "-").replace(/^(\d+)\/(\d+)$/, "$1 / $2");
  const line = (cells) => cells.map((text) => `"${safe(text).replaceAll('"', '""')}"`).join(between);
  return `\ufeff${grid(figure.querySelector("table")).map(line).join("\r\n")}\r\n`;
}

function latex(figure) {
  const signs = {
    "\\": "\\textbackslash{}", "~": "\\textasciitilde{}", "^": "\\textasciicircum{}", "<": "$<$", ">": "$>$",
    "|": "$|$", "[": "{[}", "*": "{*}", "−": "$-$", "≥": "$\\geq$", "≤": "$\\leq$", "α": "$\\alpha$", "κ": "$\\kappa$",
    "✓": "$\\surd$", "→": "$\\to$", "\u00a0": "~", "\n": " ",
  };
  const lowered = (power) => `$^{${power.normalize("NFKC").replace("−", "-")}}$`;
  const escaped = (c) => signs[c] ?? ("&%$#_{}".includes(c) ? `\\${c}` : c);
  const safe = (text) => text.replace(/[^]/g, escaped).replace(/[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+/g, lowered);
  const table = figure.querySelector("table");
  const cells = grid(table);
  const [header, ...rows] = cells.map((texts) => `${texts.map(safe).join(" & ")} \\\\`);
  const columns = "l" + (table.className === "prose" ? "l" : "r").repeat(cells[0].length - 1);
  const caption = `\\caption{${safe(figure.querySelector("h3").textContent)}}`;
  const tabular = [`\\begin{tabular}{${columns}}`, "\\hline", header, "\\hline", ...rows, "\\hline", "\\end{tabular}"];
  return ["\\begin{table}", "\\centering", caption, ...tabular, "\\end{table}", ""].join("\n");
}

function svg(figure) {
  const chart = figure.querySelector("svg").cloneNode(true);
  if (chart.getAttribute("width") === "100%") chart.setAttribute("width", 720);
  chart.setAttribute("style", "background: white");
  for (const link of chart.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  return new XMLSerializer().serializeToString(chart);
}

const FORMATS = { CSV: [csv, "csv"], LaTeX: [latex, "tex"], SVG: [svg, "svg"] };

document.addEventListener("click", ({ target }) => {
  if (target.matches(".more")) {
    target.closest("figure").querySelector(".scroll").focus({ preventScroll: true });
    target.remove();
  }
  if (!target.dataset.save) return;
  const [write, extension] = FORMATS[target.dataset.save];
  const figure = target.closest("figure");
  const name = figure.querySelector("h3").textContent.toLowerCase().match(/[\p{L}\d]+/gu)?.join("-") ?? "figure";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([write(figure)]));
  link.download = `${name}.${extension}`;
  link.click();
  URL.revokeObjectURL(link.href);
});
