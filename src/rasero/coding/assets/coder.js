"use strict";
// A reply only ever reaches the page through textContent.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

const WORDS = {
  code: ["Blind coding", "Codificación a ciegas"],
  adjudicate: ["Adjudication", "Arbitraje"],
  guess: ["Blinding check", "Prueba del cegamiento"],
  tally: ["{} of {} done", "{} de {} listas"],
  position: ["Reply {} of {}", "Respuesta {} de {}"],
  download: ["Save file to send", "Guardar archivo para enviar"],
  back: ["← Previous", "← Anterior"],
  forward: ["Next →", "Siguiente →"],
  note: ["Note (optional)", "Nota (opcional)"],
  reason: ["Reason for your ruling (required)", "Motivo de tu decisión (obligatorio)"],
  help: ["Whole codebook", "Libro de códigos completo"],
  none: ["None", "Ninguno"],
  several: ["Choose all that apply, then Enter.", "Elige todas las que correspondan y pulsa Intro."],
  optional: ["Optional: Enter skips it.", "Opcional: Intro lo omite."],
  given: ["The coders said: {}.", "Los codificadores dijeron: {}."],
  complete: ["✓ Complete", "✓ Completa"],
  finished: ["✓ All done. Save the file and send it.", "✓ Todo listo. Guarda el archivo y envíalo."],
  empty: ["(The reply has no text.)", "(La respuesta no tiene texto.)"],
  unsaved: [
    "This browser cannot autosave. Save the file before you close the page.",
    "Este navegador no puede guardar automáticamente. Guarda el archivo antes de cerrar la página.",
  ],
  partial: [
    "The file holds the {} complete replies. The other {} are not in it yet.",
    "El archivo contiene las respuestas completas ({}). Las demás ({}) aún no están en él.",
  ],
};
const KEYS = [
  ["0–9", "choose", "elegir"], ["↵", "go on", "seguir"], ["↑ ↓", "field", "campo"], ["← →", "reply", "respuesta"],
  ["⌫", "clear", "borrar"], ["␣", "scroll", "desplazar"], ["N", "note", "nota"], ["U", "next unfinished", "siguiente pendiente"],
  ["L", "language", "idioma"], ["S", "save file", "guardar archivo"],
];
const CHOICE_KEYS = "123456789abcdefghijkmopqrtvwxyz";

// What the coder has done. Each reply is saved under a key of its own, so two open tabs cannot undo each other.

const place = `rasero:${data.study}:${data.task}:${data.coder}`;
let autosaves = true;

function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`${place}:${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(`${place}:${key}`, JSON.stringify(value));
  } catch {
    autosaves = false;
  }
}

const replies = data.replies;
const load = () => replies.forEach((reply) => Object.assign(reply, recall(reply.id, {})));
const view = recall("view", { id: null, language: data.language });
let current = Math.max(0, replies.findIndex((reply) => reply.id === view.id));
let active = 0;

const side = () => (view.language === "es" ? 1 : 0);
const say = (name, ...values) => WORDS[name][side()].replace(/{}/g, () => values.shift());
const told = (text) => text?.[view.language] ?? "";

function fieldsOf(reply) {
  const known = { ...reply.agreed, ...reply.codes };
  return data.fields.filter(
    (field) =>
      (!reply.disputed || field.name in reply.disputed) &&
      Object.entries(field.only_if).every(([name, value]) => known[name] === value),
  );
}

const lacks = (reply) => (field) => !field.optional && !(field.name in reply.codes);
const needsReason = (reply) => data.task === "adjudicate" && !reply.note?.trim();
const isComplete = (reply) => !fieldsOf(reply).some(lacks(reply)) && !needsReason(reply);

function choicesOf(field) {
  const ownKeys = field.codes.every((code) => /^\d$/.test(code.value));
  const choices = field.codes.map((code, i) => ({ ...code, key: ownKeys ? code.value : CHOICE_KEYS[i] }));
  const none = { value: null, key: ownKeys ? "x" : "0", label: { en: WORDS.none[0], es: WORDS.none[1] } };
  return field.kind === "multiple" ? [...choices, none] : choices;
}

function choose(value) {
  const reply = replies[current];
  const field = fieldsOf(reply)[active];
  if (field.kind === "multiple") {
    const before = reply.codes[field.name] ?? [];
    const toggled = before.includes(value) ? before.filter((other) => other !== value) : [...before, value];
    reply.codes[field.name] = value === null ? [] : toggled;
  } else {
    reply.codes[field.name] = value;
  }
  save();
  field.kind === "multiple" && value !== null ? draw() : step(1);
}

function clear() {
  delete replies[current].codes[fieldsOf(replies[current])[active].name];
  save();
  draw();
}

function save() {
  const { id, codes, note } = replies[current];
  remember(id, { codes, note });
}

function step(by) {
  active = Math.max(0, Math.min(fieldsOf(replies[current]).length - 1, active + by));
  draw();
}

function goOn() {
  const reply = replies[current];
  const fields = fieldsOf(reply);
  if (active < fields.length - 1) return step(1);
  if (fields.some(lacks(reply))) return step(fields.findIndex(lacks(reply)) - active);
  if (needsReason(reply)) return byId("note").focus();
  current + 1 < replies.length ? open(current + 1) : openUnfinished();
}

function open(index) {
  if (!replies[index]) return;
  current = index;
  const reply = replies[current];
  active = Math.max(0, fieldsOf(reply).findIndex(lacks(reply)));
  view.id = reply.id;
  remember("view", view);
  byId("note").value = reply.note ?? "";
  byId("reading").scrollTop = 0;
  draw();
}

function openUnfinished() {
  const order = replies.map((_, i) => (current + 1 + i) % replies.length);
  open(order.find((i) => !isComplete(replies[i])) ?? current);
}

function switchLanguage() {
  view.language = view.language === "es" ? "en" : "es";
  remember("view", view);
  drawFrame();
  draw();
}

function download() {
  const done = replies.filter(isComplete);
  const origin = { coder: data.coder, study: data.study, saved: new Date().toISOString() };
  const lines = done.map((reply) => {
    const given = fieldsOf(reply).filter((field) => field.name in reply.codes);
    const codes = Object.fromEntries(given.map((field) => [field.name, reply.codes[field.name]]));
    return `${JSON.stringify({ id: reply.id, ...origin, ...codes, note: reply.note })}\n`;
  });
  const link = Object.assign(element("a"), { href: URL.createObjectURL(new Blob(lines)) });
  link.download = `${data.coder}.${data.task}.jsonl`;
  link.click();
  URL.revokeObjectURL(link.href);
  warn(done.length < replies.length ? say("partial", done.length, replies.length - done.length) : "");
}

// Drawing.

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function warn(text) {
  byId("warning").textContent = text;
  byId("warning").hidden = !text;
}

function named(field, value) {
  const labels = [value].flat().map((one) => told(field.codes.find((code) => code.value === one)?.label));
  return labels.join(", ") || say("none");
}

function drawField(field, index, reply) {
  const value = reply.codes[field.name];
  const box = element("div", "", index === active ? "field active" : "field");
  const heading = box.appendChild(element("button", "", "heading"));
  heading.append(
    element("span", `${field.name} · ${told(field.title)}`),
    element("span", value === undefined ? "" : named(field, value), "chosen"),
  );
  heading.onclick = () => step(index - active);
  if (index !== active) return box;
  const hints = [
    told(field.definition),
    field.kind === "multiple" && say("several"),
    field.optional && say("optional"),
    reply.disputed && say("given", reply.disputed[field.name].map((one) => named(field, one)).join(" / ")),
  ];
  box.append(element("p", hints.filter(Boolean).join(" "), "definition"));
  const list = box.appendChild(element("div", "", field.codes.length > 5 ? "choices many" : "choices"));
  for (const choice of choicesOf(field)) {
    const button = list.appendChild(element("button", "", "choice"));
    button.append(element("kbd", choice.key ?? "·"), element("span", told(choice.label)));
    if (choice.example) button.append(element("small", told(choice.example)));
    const pressed = choice.value === null ? value?.length === 0 : [value].flat().includes(choice.value);
    button.setAttribute("aria-pressed", pressed);
    button.onclick = () => choose(choice.value);
  }
  box.tabIndex = -1;
  return box;
}

function drawProgress() {
  const done = replies.filter(isComplete).length;
  const complete = isComplete(replies[current]);
  Object.assign(byId("progress"), { max: replies.length, value: done });
  byId("tally").textContent = say("tally", done, replies.length);
  byId("state").textContent = done === replies.length ? say("finished") : complete ? say("complete") : "";
  byId("forward").classList.toggle("ready", complete && current + 1 < replies.length);
  warn(autosaves ? "" : say("unsaved"));
}

function draw() {
  const reply = replies[current];
  byId("position").textContent = say("position", current + 1, replies.length);
  byId("text").textContent = reply.text || say("empty");
  Object.assign(byId("context"), { textContent: reply.context, hidden: !reply.context });
  byId("fields").replaceChildren(...fieldsOf(reply).map((field, index) => drawField(field, index, reply)));
  byId("fields").querySelector(".active")?.focus();
  byId("back").disabled = current === 0;
  byId("forward").disabled = current + 1 === replies.length;
  drawProgress();
}

function drawFrame() {
  document.documentElement.lang = view.language;
  document.title = byId("title").textContent = `${say(data.task)} · ${data.coder}`;
  byId("language").textContent = view.language === "es" ? "English" : "Español";
  byId("note-label").textContent = say(data.task === "adjudicate" ? "reason" : "note");
  byId("instructions").textContent = told(data.instructions);
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  byId("keys").replaceChildren(
    ...KEYS.map(([key, ...does]) => {
      const hint = element("span");
      hint.append(element("kbd", key), ` ${does[side()]}`);
      return hint;
    }),
  );
  byId("manual").replaceChildren(
    ...data.fields.map((field) => {
      const entry = element("p");
      const codes = field.codes.map((code) => `\n· ${[told(code.label), told(code.example)].filter(Boolean).join(": ")}`);
      entry.append(element("b", `${field.name} · ${told(field.title)}. `), told(field.definition), ...codes);
      return entry;
    }),
  );
}

// The keyboard.

const scroll = (by) => byId("reading").scrollBy(0, by * 0.8 * byId("reading").clientHeight);
const ACTIONS = {
  enter: goOn, backspace: clear, delete: clear,
  arrowdown: () => step(1), arrowup: () => step(-1),
  arrowright: () => open(current + 1), arrowleft: () => open(current - 1),
  " ": (event) => scroll(event.shiftKey ? -1 : 1), pagedown: () => scroll(1), pageup: () => scroll(-1),
  n: () => byId("note").focus(), u: openUnfinished, l: switchLanguage, s: download,
};

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  let action;
  if (event.target === byId("note")) {
    action = key === "escape" || (key === "enter" && !event.shiftKey) ? draw : null;
  } else if (!(event.target.matches("button, summary") && ["enter", " "].includes(key))) {
    const choice = choicesOf(fieldsOf(replies[current])[active]).find((option) => option.key === key);
    // A key held down must not answer one field after another.
    action = choice ? () => event.repeat || choose(choice.value) : ACTIONS[key];
  }
  if (!action) return;
  event.preventDefault();
  action(event);
});

byId("note").oninput = ({ target }) => {
  replies[current].note = target.value;
  save();
  drawProgress();
};
byId("back").onclick = () => open(current - 1);
byId("forward").onclick = () => open(current + 1);
byId("language").onclick = switchLanguage;
byId("download").onclick = download;
addEventListener("storage", () => {
  load();
  drawProgress();
});
addEventListener("beforeunload", (event) => autosaves || event.preventDefault());
load();
drawFrame();
open(current);
