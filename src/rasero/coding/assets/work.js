"use strict";
// The coder's work: what each reply needs, what it has, and how it is kept.

const replies = data.replies;
const isRuling = data.task === "adjudicate";

// Coders' browsers hold work under these keys, from every release: never rename them.
const autosave = new Autosave(`rasero:${data.study}:${data.task}:${data.coder}`);

// Work that release 0.1.0 kept has no date, and must not take that of the codes which came filled in.
function recallWork(reply) {
  const kept = autosave.recall(reply.id, null);
  if (kept) Object.assign(reply, { edited: null }, kept);
}

// A reply is dated when it is edited, so a file saved later from an outdated device cannot undo a correction.
function rememberWork(reply) {
  reply.edited = new Date().toISOString();
  const { codes, note, skipped, edited } = reply;
  autosave.remember(reply.id, { codes, note, skipped, edited });
}

const isAnswered = (reply, field) => Object.hasOwn(reply.codes, field.name);
const answerOf = (reply, field) => (isAnswered(reply, field) ? reply.codes[field.name] : undefined);

// The fields to ask. One that no longer applies keeps its answer in case it comes back, but opens no other field.
function fieldsOf(reply) {
  const known = { ...reply.agreed };
  const asked = [];
  for (const field of data.fields) {
    const isSettled = reply.disputed && !Object.hasOwn(reply.disputed, field.name);
    const applies = Object.entries(field.only_if).every(([name, value]) => known[name] === value);
    if (isSettled || !applies) continue;
    asked.push(field);
    known[field.name] = answerOf(reply, field) ?? known[field.name];
  }
  return asked;
}

const answeredFields = (reply) => fieldsOf(reply).filter((field) => isAnswered(reply, field));
const missingFields = (reply) => fieldsOf(reply).filter((field) => !field.optional && !isAnswered(reply, field));
const hasNote = (reply) => Boolean(reply.note?.trim());
const lacksOnlyReason = (reply) => isRuling && !hasNote(reply) && !missingFields(reply).length;
const isTouched = (reply) => answeredFields(reply).length > 0 || hasNote(reply) || Boolean(reply.skipped);

// Even where every field is optional, a reply is not done until the coder has answered or skipped something.
function isDone(reply) {
  return !missingFields(reply).length && (isRuling ? hasNote(reply) : isTouched(reply));
}

function stateOf(reply) {
  if (isDone(reply)) return "done";
  return isTouched(reply) ? "unfinished" : "untouched";
}

// The first reply after `index` that is not done, going round to the start. Undefined if all are done.
function pendingAfter(index) {
  return positionsAfter(index, replies.length).find((other) => !isDone(replies[other]));
}

// Where several codes may be given, `value` is switched on or off, and null says "none of them".
function answer(reply, field, value) {
  if (field.kind === "multiple" && value !== null) {
    const before = answerOf(reply, field) ?? [];
    const after = before.includes(value) ? before.filter((other) => other !== value) : [...before, value];
    if (!after.length) return unanswer(reply, field);
    reply.codes[field.name] = after;
  } else {
    reply.codes[field.name] = value ?? [];
  }
  rememberWork(reply);
}

function skip(reply) {
  reply.skipped = true;
  rememberWork(reply);
}

function unanswer(reply, field) {
  delete reply.codes[field.name];
  rememberWork(reply);
}

function rowsToSend() {
  const now = new Date().toISOString();
  return replies.filter(isDone).map((reply) => {
    const codes = answeredFields(reply).map((field) => [field.name, answerOf(reply, field)]);
    const origin = { coder: data.coder, study: data.study, saved: reply.edited ?? now };
    return { id: reply.id, ...origin, ...Object.fromEntries(codes), note: reply.note };
  });
}
