"use strict";
// Which replies the filters in an address leave.

const TEXT = "text";
const PART_OF_ITEM = "item has";

// Without case or accents, and with each run of spaces as one.
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ");

function holds(owner, texts, query) {
  // Kept from the first search, so that later keystrokes are quick.
  owner.searchable ??= texts().filter(Boolean).map(plain);
  // A phrase is also found as it looks when formatted.
  return owner.searchable.some((text) => text.includes(query) || text.replaceAll("**", "").includes(query));
}

function mentions(reply, query) {
  const { item, fields, note, response, reasoning, facts, codes, steps } = reply;
  const own = () => [fields.subject, note, response, reasoning, facts, codes, ...steps.map(([, , text]) => text)];
  return holds(reply, own, query) || holds(item, () => [item.id, item.prompt], query);
}

function isNamed(item, query) {
  return (item.plainId ??= plain(item.id)).includes(query);
}

function matchingOf(replies, wanted) {
  const tests = [...new Set(wanted.keys())].map((name) => {
    const values = wanted.getAll(name);
    const query = plain(values[0]).trim();
    if (name === TEXT) return (reply) => mentions(reply, query);
    if (name === PART_OF_ITEM) return (reply) => isNamed(reply.item, query);
    return (reply) => [reply.fields[name]].flat().some((value) => values.includes(String(value)));
  });
  return replies.filter((reply) => tests.every((test) => test(reply)));
}
