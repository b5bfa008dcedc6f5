"use strict";
// A grid is one stop for the Tab key. Arrows, Home and End move among its cells, and Enter follows a cell's link.

const GRID_MOVES = {
  ArrowLeft: { along: "column", direction: -1 },
  ArrowRight: { along: "column", direction: 1 },
  ArrowUp: { along: "row", direction: -1 },
  ArrowDown: { along: "row", direction: 1 },
  Home: { along: "column", direction: -1, toEnd: true },
  End: { along: "column", direction: 1, toEnd: true },
};
const GRID_CELL = "svg [data-row]";

function cellAfterMove(from, { along, direction, toEnd }) {
  const across = along === "row" ? "column" : "row";
  const ahead = (cell) => direction * (cell.dataset[along] - from.dataset[along]);
  const aside = (cell) => Math.abs(cell.dataset[across] - from.dataset[across]);
  const cells = [...from.closest("svg").querySelectorAll(GRID_CELL)].filter((cell) => ahead(cell) > 0);
  // Up and down go to the nearest cell of the next row that has any, so that gaps cut no cell off.
  const reachable = along === "row" ? cells : cells.filter((cell) => aside(cell) === 0);
  reachable.sort((one, other) => ahead(one) - ahead(other) || aside(one) - aside(other));
  return reachable.at(toEnd ? -1 : 0);
}

document.addEventListener("keydown", (event) => {
  const move = GRID_MOVES[event.key];
  if (!move || event.altKey || event.metaKey || !event.target.matches(GRID_CELL)) return;
  event.preventDefault();
  cellAfterMove(event.target, move)?.focus();
});

document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(GRID_CELL)) return;
  target.closest("svg").querySelector('[data-row][tabindex="0"]').setAttribute("tabindex", -1);
  target.setAttribute("tabindex", 0);
});
