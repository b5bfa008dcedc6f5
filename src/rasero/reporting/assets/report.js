"use strict";
// Text from models and users only ever reaches the page through textContent.
const byId = (id) => document.getElementById(id);
const words = JSON.parse(byId("words").textContent);
const data = JSON.parse(byId("data").textContent);
const PAGE = 25;
const SUGGESTIONS = 100;
const FILTERED = "#replies?";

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
const itemIds = new Set(items.map(({ id }) => id));
const controls = () => [...byId("filters").querySelectorAll("[name]")];
let wanted = new URLSearchParams();
let matching = replies;
let first = 0;
let typingIn = null;

function label(field, value) {
  if (field === "subject" || field === "item") return value;
  const names = ["true", "false"].includes(value) ? words : (data.labels[field] ?? data.labels.names);
  return Object.hasOwn(names, value) ? names[value] : value;
}

// The filters that a control stands for: the item's takes a whole name or a part.
const filtersOf = ({ name }) => (name === "item" ? [name, PART_OF_ITEM] : [name]);

// Shows what the address and its entry in the history say, and nothing else.
function restore() {
  wanted = new URLSearchParams(location.hash.startsWith(FILTERED) ? location.hash.slice(FILTERED.length) : "");
  matching = matchingOf(replies, wanted);
  const unseen = new Set(wanted.keys());
  for (const control of controls()) {
    const name = filtersOf(control).find((filter) => wanted.getAll(filter).length === 1);
    const value = name ? wanted.get(name) : "";
    if (control.value !== value) control.value = value;
    if (control.value) unseen.delete(name);
  }
  if (wanted.has("item")) unseen.add("item"); // A long name does not fit its box.
  byId("chips").replaceChildren(...[...unseen].map((name) => chip(name, wanted.getAll(name))));
  byId("clear").hidden = !wanted.toString();
  byId("sampled")?.toggleAttribute("hidden", !wanted.toString());
  show(history.state?.first ?? 0);
}

function chip(name, values) {
  const title = Object.hasOwn(words.fields, name) ? words.fields[name] : label("names", name.replace(/^tag /, ""));
  const button = element("button", `${title}: ${values.map((value) => label(name, value)).join(", ")} ×`);
  button.title = words.remove;
  button.onclick = () => {
    wanted.delete(name);
    go(0);
    focusList();
  };
  return button;
}

// Each step gets an entry in the history, but the keystrokes of one word share theirs.
function go(from, box = null) {
  history[box && box === typingIn ? "replaceState" : "pushState"]({ first: from }, "", FILTERED + wanted);
  typingIn = box;
  restore();
}

function change(control) {
  for (const name of filtersOf(control)) wanted.delete(name);
  const isPart = control.name === "item" && !itemIds.has(control.value);
  if (control.value) wanted.set(isPart ? PART_OF_ITEM : control.name, control.value);
  go(0, control.matches("input") ? control : null);
}

function suggestItems({ target }) {
  const query = plain(target.value).trim();
  const named = items.filter((item) => isNamed(item, query)).slice(0, SUGGESTIONS);
  byId("item-names").replaceChildren(...named.map(({ id }) => new Option(id, id)));
}

function show(from) {
  first = from < matching.length ? from : 0;
  const shown = matching.slice(first, first + PAGE);
  const numbers = { from: first + 1, to: first + shown.length, total: matching.length };
  byId("count").textContent = shown.length ? words.count.replace(/{(\w+)}/g, (_, n) => numbers[n]) : words.none;
  byId("list").replaceChildren(...shown.map(row));
  byId("pager").hidden = matching.length <= PAGE;
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE >= matching.length;
  const open = matching.length === 1 ? [0] : (history.state?.open ?? []);
  for (const place of open) byId("list").children[place]?.toggleAttribute("open", true);
}

// So that Back from the codebook, or from a chart, finds the same replies open.
function rememberOpen() {
  const open = [...byId("list").children].flatMap((details, place) => (details.open ? [place] : []));
  history.replaceState({ first, open }, "");
}

function focusList() {
  byId("list").querySelector("summary")?.focus({ preventScroll: true });
}

function turnPage(by) {
  go(first + by);
  byId("shown").scrollIntoView();
  focusList();
}

function goToList() {
  byId("replies").scrollIntoView();
  byId("replies").querySelector("h2").focus({ preventScroll: true });
}

// An entry with no state comes from a link. After Back, the browser itself restores the scroll.
function arrive() {
  typingIn = null;
  restore();
  if (history.state || !location.hash.startsWith(FILTERED)) return;
  history.replaceState({ first: 0 }, "");
  goToList();
}

function addOptions(select, values) {
  for (const value of values) {
    const isFlag = value === "True" || value === "False";
    select.add(new Option(isFlag ? words[value.toLowerCase()] : label(select.name, value), value));
  }
}

for (const select of controls().filter((control) => control.matches("select"))) {
  addOptions(select, new Set(replies.map((reply) => reply.fields[select.name])));
}
for (const [name, title, values] of data.menus) {
  const menu = element("label", title);
  const select = menu.appendChild(Object.assign(element("select"), { name }));
  select.add(new Option(words.all, ""));
  addOptions(select, values);
  byId("item-filter").before(menu);
}
if (codes) byId("item-filter").before(codes.control());
byId("filters").oninput = ({ target }) => change(target);
for (const event of ["focusin", "input"]) byId("item-filter").addEventListener(event, suggestItems);
byId("previous").onclick = () => turnPage(-PAGE);
byId("next").onclick = () => turnPage(PAGE);
byId("list").addEventListener("toggle", rememberOpen, { capture: true });
addEventListener("popstate", arrive);
document.addEventListener("click", (event) => {
  // A link to the filter that is already in the address would do nothing.
  const link = event.target.closest("a")?.getAttribute("href");
  if (link !== location.hash || !link.startsWith(FILTERED)) return;
  event.preventDefault();
  if (first) go(0);
  goToList();
});
arrive();
