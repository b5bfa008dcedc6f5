"use strict";
// Unfolding tables, and saving tables and charts. The page carries their files, packed.

let savedFiles;

function unpackedFiles() {
  const hex = document.getElementById("files").textContent;
  const bytes = new Uint8Array(hex.length / 2).map((_, at) => parseInt(hex.slice(2 * at, 2 * at + 2), 16));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function saveFile(path) {
  savedFiles ??= unpackedFiles();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([(await savedFiles)[path]]));
  link.download = path.split("/").pop();
  link.click();
  URL.revokeObjectURL(link.href);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".more")) {
    target.closest("figure").querySelector(".scroll").focus({ preventScroll: true });
    target.remove();
  }
  if (target.dataset.file) saveFile(target.dataset.file);
});
