"use strict";
// For pages on which people work offline: keep the work in the browser, and write the file that they send back.

// A local file that touches localStorage before Chromium has registered the page gets an empty store that keeps
// nothing, and no error. Making a blob's URL blocks until the browser answers, and by then the page is registered.
function waitForBrowser() {
  URL.revokeObjectURL(URL.createObjectURL(new Blob()));
}

class Autosave {
  static WARNING = {
    en: "This browser cannot autosave. Save the file before you close the page.",
    es: "Este navegador no puede guardar automáticamente. Guarda el archivo antes de cerrar la página.",
  };

  #place;
  #refused = new Set();
  #isOpen = true;

  // `place` tells this page's work from another's. Give each piece of work its own key, so that two tabs can share it.
  constructor(place) {
    this.#place = place;
    try {
      waitForBrowser();
      localStorage.setItem(place, "");
      localStorage.removeItem(place);
    } catch {
      this.#isOpen = false;
    }
    addEventListener("beforeunload", (event) => this.#refused.size && event.preventDefault());
  }

  // What the page must tell its user: nothing, unless storage is forbidden or full.
  warning(language) {
    return this.#isOpen && !this.#refused.size ? "" : Autosave.WARNING[language];
  }

  recall(key, otherwise) {
    try {
      return JSON.parse(localStorage.getItem(`${this.#place}:${key}`)) ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  remember(key, value) {
    try {
      localStorage.setItem(`${this.#place}:${key}`, JSON.stringify(value));
      this.#refused.delete(key);
    } catch {
      this.#refused.add(key);
    }
  }

  // Calls `listener(key)` when another tab changes a piece of this work.
  watch(listener) {
    const prefix = `${this.#place}:`;
    addEventListener("storage", ({ key }) => key?.startsWith(prefix) && listener(key.slice(prefix.length)));
  }
}

let lastDownload = 0;

// Downloads rows as JSON Lines, in a file such as STEM.2026-03-09_14-05-33.jsonl (local time), and gives its name.
function downloadRows(stem, rows) {
  lastDownload = Math.max(Date.now(), lastDownload + 1000); // Two saves in one second still get two names.
  const now = new Date(lastDownload);
  const local = new Date(now - now.getTimezoneOffset() * 60_000).toISOString();
  const link = document.createElement("a");
  link.download = `${stem}.${local.slice(0, 10)}_${local.slice(11, 19).replaceAll(":", "-")}.jsonl`;
  link.href = URL.createObjectURL(new Blob(rows.map((row) => `${JSON.stringify(row)}\n`)));
  link.click();
  // A phone may ask its user before it reads the file.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
  return link.download;
}
