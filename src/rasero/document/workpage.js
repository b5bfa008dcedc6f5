"use strict";
// What the coder's page and the pasting page both draw with. Each has its own WORDS: { name: [English, Spanish] }.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

const inLanguage = ([english, spanish]) => (document.documentElement.lang === "es" ? spanish : english);
// Each `{}` takes the next value.
const say = (name, ...values) => inLanguage(WORDS[name]).replace(/{}/g, () => values.shift());

// Sets the page's language, and words every element that has a `data-say`.
function speak(language, ...values) {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say, ...values);
  byId("language").textContent = inLanguage(["Español", "English"]);
}

function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), className && { className });
  made.append(...children);
  return made;
}

// An unchanged text is not written again, or a screen reader would repeat it.
function showNotice(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
  byId(id).hidden = !text;
}

// The positions after `index` in a list, going round to the start and ending with `index` itself.
const positionsAfter = (index, length) => Array.from({ length }, (_, step) => (index + 1 + step) % length);
