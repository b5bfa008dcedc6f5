"use strict";
// Draws the page. A reply only ever reaches it as text, or through `markdown`.

const CHOICE_KEYS = "123456789abcdefghijkmopqrtvwxyz";
const SIGNS = { done: "✓", unfinished: "…", untouched: "○" };
const MISSING_NAMED = 3;

// How the coder left the page, kept for their next visit. `question` is null until they fold or unfold it.
const view = { id: null, language: data.language, guide: true, question: null, raw: false };
Object.assign(view, autosave.recall("view", {}));
// Where the coder is. `field` is past the last one when none is open. `warned` says that Next has objected once.
const cursor = { reply: 0, field: 0, warned: false };

const currentReply = () => replies[cursor.reply];
const openField = () => fieldsOf(currentReply())[cursor.field];

const told = (text) => text?.[view.language] ?? "";
const titleOf = (field) => `${field.name} · ${told(field.title)}`;

function button(className, onclick, ...children) {
  return Object.assign(element("button", className, ...children), { onclick });
}

// A message that lasts until the coder's next move.
function tell(text, className = "alert") {
  showNotice("warning", text);
  byId("warning").className = className;
}

function whatIsMissing(reply) {
  const titles = missingFields(reply).map((field) => told(field.title));
  if (isRuling && !hasNote(reply)) titles.push(say("theReason"));
  const named = titles.slice(0, MISSING_NAMED).join("; ") || say("anyField");
  return titles.length > MISSING_NAMED ? say("andMore", named, titles.length - MISSING_NAMED) : named;
}

// The fields.

function choicesOf(field) {
  const areDigits = field.codes.every((code) => /^\d$/.test(code.value));
  const choices = field.codes.map((code, i) => ({ ...code, key: areDigits ? code.value : CHOICE_KEYS[i] }));
  const none = { value: null, key: areDigits ? "x" : "0", label: { [view.language]: say("none") } };
  return field.kind === "multiple" ? [...choices, none] : choices;
}

function labelOf(field, value) {
  const labels = [value].flat().map((one) => told(field.codes.find((code) => code.value === one)?.label));
  return labels.join(", ") || say("none");
}

function drawnHints(field, reply) {
  const hints = [
    told(field.definition),
    field.kind === "multiple" && say("several"),
    field.optional && say("optional"),
    field.optional && isRuling && say("ruledEmpty"),
  ];
  const paragraph = element("p", "definition", hints.filter(Boolean).join(" "));
  const given = reply.disputed?.[field.name].map((value) => labelOf(field, value));
  if (given) paragraph.append(element("b", "", say("given", given.join(" / "))));
  return paragraph;
}

function drawnChoice(choice, value) {
  const made = button("choice", () => choose(choice.value), element("kbd", "", choice.key ?? "·"));
  made.append(element("span", "", told(choice.label)));
  if (choice.example) made.append(element("small", "", told(choice.example)));
  const isChosen = choice.value === null ? value?.length === 0 : [value].flat().includes(choice.value);
  made.setAttribute("aria-pressed", isChosen);
  return made;
}

function actionsOf(field, value) {
  const actions = [];
  if (value !== undefined) actions.push(button("clear", clear, say("clear")));
  else if (field.optional) actions.push(button("skip", passField, say("skip")));
  if (field.kind === "multiple") {
    actions.push(Object.assign(button("confirm main", passField, say("confirm")), { disabled: value === undefined }));
  }
  return actions;
}

function drawnField(field, index) {
  const reply = currentReply();
  const value = answerOf(reply, field);
  const chosen = element("span", "chosen", value === undefined ? "" : labelOf(field, value));
  const heading = button("heading", () => moveTo(index), element("span", "", titleOf(field)), chosen);
  heading.setAttribute("aria-expanded", index === cursor.field);
  if (index !== cursor.field) return element("div", "field", heading);

  const choices = choicesOf(field).map((choice) => drawnChoice(choice, value));
  const box = element("div", "field active", heading, drawnHints(field, reply));
  box.append(element("div", field.codes.length > 5 ? "choices many" : "choices", ...choices));
  const actions = actionsOf(field, value);
  if (actions.length) box.append(element("div", "actions", ...actions));
  box.tabIndex = -1;
  return box;
}

function drawFields() {
  const scrolled = byId("form").scrollTop;
  byId("fields").replaceChildren(...fieldsOf(currentReply()).map(drawnField));
  byId("form").scrollTop = scrolled;
  (byId("fields").querySelector(".active") ?? byId("fields")).focus({ preventScroll: true });
  drawProgress();
}

// Brings the open field into view, by its top if it does not fit. After the last field comes the note.
function revealField() {
  const shown = byId("fields").querySelector(".active") ?? byId("note");
  shown.scrollIntoView({ block: shown.offsetHeight > byId("form").clientHeight ? "start" : "nearest" });
}

// The rest.

function stateInWords(done) {
  const reply = currentReply();
  if (done === replies.length) return say("finished");
  if (isDone(reply)) return say("complete");
  return lacksOnlyReason(reply) && !openField() ? say("needsReason") : "";
}

function drawProgress() {
  const done = replies.filter(isDone).length;
  const isLast = cursor.reply + 1 === replies.length;
  Object.assign(byId("progress"), { max: replies.length, value: done });
  byId("tally").textContent = say("tally", done, replies.length);
  byId("state").textContent = stateInWords(done);
  byId("back").disabled = cursor.reply === 0;
  byId("forward").disabled = isLast && done === replies.length;
  byId("forward").textContent = say(cursor.warned ? "later" : "forward");
  byId("forward").classList.toggle("main", isDone(currentReply()));
  showNotice("storage", autosave.warning(view.language));
}

const shownQuestions = new Set();

// A phone has little room, so there a question is unfolded only the first time.
function drawQuestion() {
  const { context } = currentReply();
  const isPhone = matchMedia("(max-width: 620px), (max-height: 480px)").matches;
  byId("context").textContent = context;
  byId("question").hidden = !context;
  byId("question").open = view.question ?? !(isPhone && shownQuestions.has(context));
  shownQuestions.add(context);
}

function drawReply() {
  const { text, note } = currentReply();
  byId("position").textContent = say("position", cursor.reply + 1, replies.length);
  byId("raw").textContent = say(view.raw ? "formatted" : "raw");
  byId("guide").hidden = !view.guide;
  byId("show-guide").setAttribute("aria-expanded", view.guide);
  byId("text").classList.toggle("raw", view.raw);
  byId("text").replaceChildren(text && !view.raw ? markdown(text) : text || say("empty"));
  byId("note").value = note ?? "";
}

function drawList() {
  const states = replies.map(stateOf);
  const legend = Object.entries(SIGNS).map(([state, sign]) => {
    const count = states.filter((other) => other === state).length;
    return element("span", state, `${sign} ${say(state)}: ${count}`);
  });
  const jumps = states.map((state, index) => {
    const made = button(state, () => revisit(index), `${index + 1} ${SIGNS[state]}`);
    made.setAttribute("aria-label", `${say("position", index + 1, replies.length)}: ${say(state)}`);
    made.setAttribute("aria-current", index === cursor.reply);
    return made;
  });
  byId("legend").replaceChildren(...legend);
  byId("jumps").replaceChildren(...jumps);
  byId("next-pending").hidden = states.every((state) => state === "done");
}

function drawnEntry(field) {
  const codes = field.codes.map((code) => `\n· ${[told(code.label), told(code.example)].filter(Boolean).join(": ")}`);
  return element("p", "", element("b", "", `${titleOf(field)}. `), told(field.definition), ...codes);
}

// All that changes only with the language.
function drawFrame() {
  speak(view.language, data.coder);
  document.title = byId("title").textContent = `${say(data.task)} · ${data.coder}`;
  byId("enlarge").title = say("enlarge");
  byId("enlarge").setAttribute("aria-label", say("enlarge"));
  byId("note-label").textContent = say(isRuling ? "reason" : "note");
  byId("instructions").textContent = told(data.instructions);
  byId("manual").replaceChildren(...data.fields.map(drawnEntry));
  const briefing = [...data.briefing.map(told), autosave.warning(view.language) || say("autosave"), say("send")];
  byId("briefing").replaceChildren(...briefing.map((line) => element("li", "", line)));
  const hints = KEY_HINTS.map(([key, ...does]) => element("span", "", element("kbd", "", key), ` ${inLanguage(does)}`));
  byId("keys").replaceChildren(...hints);
}
