"use strict";
// Text from models and users only ever reaches the page through textContent.
const byId = (id) => document.getElementById(id);
const words = JSON.parse(byId("words").textContent);
const data = JSON.parse(byId("data").textContent);
const PAGE = 25;

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

// The list of replies. Its filters live in the address, so links, Back and bookmarks all work.

const items = data.items.map(([id, prompt, key, tags]) => ({ id, prompt, key, tags }));
const replies = data.rows.map(
  ([subject, index, attempt, status, verdict, reason, note, response, reasoning, facts, facets, steps = []], number) => {
    const item = items[index];
    const fields = { ...item.tags, ...facets, subject, item: item.id, attempt, status, verdict, reason };
    return { number, item, fields, note, response, reasoning, facts, steps };
  },
);
const codes = data.codes && new ReplyCodes(data.codes);
codes?.addTo(replies, data.labels);
const form = byId("filters");
let wanted = new URLSearchParams();
let matching = replies;
let first = 0;

function label(field, value) {
  if (field === "subject" || field === "item") return value;
  const names = ["true", "false"].includes(value) ? words : (data.labels[field] ?? data.labels.names);
  return Object.hasOwn(names, value) ? names[value] : value;
}

function searched({ item, response, steps, codes = "" }) {
  return [item.id, item.prompt, response, codes, ...steps.map(([, , text]) => text)];
}

function filter() {
  const text = (wanted.get("text") ?? "").toLowerCase();
  const fields = [...new Set(wanted.keys())].filter((name) => name !== "text");
  const tests = fields.map((name) => [name, wanted.getAll(name)]);
  const has = (held, values) => [held].flat().some((value) => values.includes(String(value)));
  matching = replies.filter(
    (reply) =>
      tests.every(([name, values]) => has(reply.fields[name], values)) &&
      (!text || searched(reply).some((s) => s.toLowerCase().includes(text))),
  );
  for (const control of form.elements) {
    const values = wanted.getAll(control.name);
    control.value = values.length === 1 ? values[0] : "";
  }
  const unseen = tests.filter(([name]) => !form.elements.namedItem(name)?.value);
  byId("chips").replaceChildren(...unseen.map(([name, values]) => chip(name, values)));
  byId("clear").hidden = !wanted.toString();
  show(0);
}

function chip(name, values) {
  const title = Object.hasOwn(words, name) ? words[name] : label("names", name);
  const button = element("button", `${title}: ${values.map((value) => label(name, value)).join(", ")} ×`);
  button.title = words.remove;
  button.onclick = () => change(name, "");
  return button;
}

function change(name, value) {
  value ? wanted.set(name, value) : wanted.delete(name);
  history.replaceState(null, "", `#replies?${wanted}`);
  filter();
}

function show(from) {
  first = from;
  const shown = matching.slice(first, first + PAGE);
  const numbers = { from: first + 1, to: first + shown.length, total: matching.length };
  byId("count").textContent = shown.length ? words.count.replace(/{(\w+)}/g, (_, n) => numbers[n]) : words.none;
  byId("list").replaceChildren(...shown.map(row));
  byId("pager").hidden = matching.length <= PAGE;
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE >= matching.length;
  if (matching.length === 1) byId("list").firstChild.open = true;
}

function row(reply) {
  const { subject, item, attempt, verdict } = reply.fields;
  const details = element("details");
  details.appendChild(element("summary")).append(
    element("span", label("verdict", verdict), `verdict ${data.marks[verdict]}`),
    element("span", subject),
    element("span", `${item} #${attempt}`),
    element("span", [reply.note, reply.codes].filter(Boolean).join(" · "), "muted"),
  );
  details.addEventListener("toggle", () => details.append(opened(reply)), { once: true });
  return details;
}

function opened(reply) {
  const body = element("div", "", "reply");
  const add = (title, tag, text) => text && body.append(element("h4", title), element(tag, text));
  const { subject, item, status } = reply.fields;
  add(words.note, "p", reply.note);
  add(words.prompt, "pre", reply.item.prompt);
  const addSteps = (steps) => {
    for (const [kind, title, text] of steps) body.append(element("h4", title), element("pre", text, kind));
  };
  const isUnanswered = ([kind]) => kind === "unanswered";
  addSteps(reply.steps.filter((step) => !isUnanswered(step)));
  add(words.reasoning, "pre", reply.reasoning);
  add(words.reply, "pre", reply.response || words.empty);
  addSteps(reply.steps.filter(isUnanswered));
  body.append(...(codes?.shown(reply) ?? []));
  body.append(element("small", [subject, item, label("status", status), reply.facts].filter(Boolean).join(" · ")));
  for (const [name, text] of reply.item.key) add(name, "p", text);
  body.append(byId(`drawn-${reply.number}`)?.content.cloneNode(true) ?? "");
  return body;
}

function follow() {
  if (!location.hash.startsWith("#replies?")) return;
  wanted = new URLSearchParams(location.hash.slice("#replies?".length));
  filter();
  byId("replies").scrollIntoView();
  byId("replies").querySelector("h2").focus({ preventScroll: true });
}

for (const select of form.querySelectorAll("select")) {
  for (const value of new Set(replies.map((reply) => reply.fields[select.name]))) {
    select.add(new Option(label(select.name, value), value));
  }
}
if (codes) form.lastElementChild.before(codes.control());
form.oninput = ({ target }) => change(target.name, target.value);
form.onsubmit = (event) => event.preventDefault();
byId("previous").onclick = () => show(first - PAGE);
byId("next").onclick = () => show(first + PAGE);
addEventListener("hashchange", follow);
document.addEventListener("click", ({ target }) => {
  // A link to the filter that is already in the address fires no hashchange.
  if (target.closest("a")?.getAttribute("href") === location.hash) follow();
});
filter();
follow();
