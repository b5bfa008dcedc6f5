"use strict";
// What the coder's buttons and keys do.

function changeView(changes) {
  autosave.remember("view", Object.assign(view, changes));
}

function dropWarning() {
  cursor.warned = false;
  tell("");
}

// Within a reply.

function moveTo(field) {
  cursor.field = Math.max(0, Math.min(fieldsOf(currentReply()).length, field));
  document.body.classList.remove("enlarged");
  dropWarning();
  drawFields();
  revealField();
}

function choose(value) {
  const field = openField();
  answer(currentReply(), field, value);
  if (field.kind !== "multiple" || value === null) return moveTo(cursor.field + 1);
  dropWarning();
  drawFields();
}

function passField() {
  if (openField().optional && !isAnswered(currentReply(), openField())) skip(currentReply());
  moveTo(cursor.field + 1);
}

function clear() {
  if (!openField()) return;
  unanswer(currentReply(), openField());
  moveTo(cursor.field);
}

// Where work on a reply goes on: at its start, at the first field that it lacks, or after the last.
function fieldToAnswer() {
  const reply = currentReply();
  const fields = fieldsOf(reply);
  const [missing] = missingFields(reply);
  if (!answeredFields(reply).length && !isDone(reply)) return 0;
  return missing ? fields.indexOf(missing) : fields.length;
}

// Between replies.

function openReply(index) {
  byId("list").close();
  cursor.reply = index;
  changeView({ id: currentReply().id });
  drawQuestion();
  drawReply();
  byId("reading").scrollTop = 0;
  moveTo(fieldToAnswer());
}

// A reply that is done opens with no field to overwrite, unless the coder went back to it.
function revisit(index) {
  if (!replies[index]) return;
  openReply(index);
  if (isDone(currentReply())) moveTo(0);
}

function openPending() {
  const pending = pendingAfter(cursor.reply);
  if (pending !== undefined) openReply(pending);
}

function showWhatIsMissing() {
  const reply = currentReply();
  moveTo(lacksOnlyReason(reply) ? Infinity : fieldToAnswer());
  tell(say("lacking", whatIsMissing(reply)));
  cursor.warned = cursor.reply + 1 < replies.length || pendingAfter(cursor.reply) !== cursor.reply;
  drawProgress();
  revealField();
}

// The first try at leaving an unfinished reply says what it lacks, and the second leaves it.
function forward() {
  if (!isDone(currentReply()) && !cursor.warned) return showWhatIsMissing();
  changeView({ guide: false });
  if (cursor.reply + 1 < replies.length) return openReply(cursor.reply + 1);
  if (replies.every(isDone)) return moveTo(Infinity);
  openPending();
  tell(say("wrapped"));
}

// Enter, which never leaves an unfinished reply.
function goOn() {
  if (openField()) passField();
  if (openField()) return;
  if (isDone(currentReply())) return forward();
  if (!lacksOnlyReason(currentReply())) return showWhatIsMissing();
  byId("note").focus();
}

// The rest of the page.

function toggle(part) {
  changeView({ [part]: !view[part] });
  drawReply();
  if (part === "guide") byId("reading").scrollTop = 0;
  drawFields();
  revealField();
}

function switchLanguage() {
  changeView({ language: view.language === "es" ? "en" : "es" });
  drawFrame();
  drawReply();
  moveTo(cursor.field);
}

function showList() {
  drawList();
  byId("list").showModal();
  byId("jumps").children[cursor.reply].focus();
}

function download() {
  const rows = rowsToSend();
  moveTo(cursor.field);
  if (!rows.length) return tell(say("nothingDone"));
  const saved = say("saved", downloadRows(`${data.coder}.${data.task}`, rows));
  const left = replies.length - rows.length;
  if (left) tell(`${saved} ${say("partial", rows.length, left)}`);
  else tell(saved, "");
}

function writeNote() {
  currentReply().note = byId("note").value;
  rememberWork(currentReply());
  dropWarning();
  drawProgress();
}

// Each reply is kept under a key of its own, so two open tabs cannot undo each other.
function followOtherTab(key) {
  const reply = replies.find(({ id }) => id === key);
  if (!reply) return;
  recallWork(reply);
  if (reply !== currentReply()) return drawProgress();
  drawReply();
  moveTo(fieldToAnswer());
}

// The keyboard.

const scrollReply = (by) => byId("reading").scrollBy(0, by * 0.8 * byId("reading").clientHeight);
// Only these act again while they are held down.
const REPEATING_KEYS = {
  arrowdown: () => moveTo(cursor.field + 1),
  arrowup: () => moveTo(cursor.field - 1),
  arrowleft: () => revisit(cursor.reply - 1),
  " ": (event) => scrollReply(event.shiftKey ? -1 : 1),
  pagedown: () => scrollReply(1),
  pageup: () => scrollReply(-1),
};
const KEYS = {
  ...REPEATING_KEYS,
  enter: goOn,
  arrowright: forward,
  backspace: clear,
  delete: clear,
  n: () => byId("note").focus(),
  u: openPending,
  l: switchLanguage,
  s: download,
  "/": showList,
  "*": () => toggle("raw"),
  "?": () => toggle("guide"),
};

function actionInList(key) {
  const jumps = [...byId("jumps").children];
  const columns = jumps.filter((jump) => jump.offsetTop === jumps[0].offsetTop).length;
  const step = { arrowleft: -1, arrowright: 1, arrowup: -columns, arrowdown: columns }[key];
  if (step) return () => jumps[jumps.indexOf(document.activeElement) + step]?.focus();
  return key === "u" ? openPending : null;
}

function actionOf(event, key) {
  if (byId("list").open) return actionInList(key);
  if (event.target === byId("note")) {
    const leavesNote = key === "escape" || (key === "enter" && !event.shiftKey);
    return leavesNote ? drawFields : null;
  }
  if (event.target.matches("button, summary") && ["enter", " "].includes(key)) return null;
  const choice = openField() && choicesOf(openField()).find((option) => option.key === key);
  if (choice) return () => choose(choice.value);
  if (!openField() && /^\d$/.test(key)) return () => tell(say("noField"));
  return KEYS[key];
}

let spentKey = null; // It has acted, and must be let go before it acts, or types in the note, again.

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = event.key.toLowerCase();
  if (event.repeat && (key === spentKey || key === "enter")) return event.preventDefault();
  const action = actionOf(event, key);
  spentKey = action && !(key in REPEATING_KEYS || byId("list").open) ? key : null;
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || spentKey === null) action(event);
}

addEventListener("keydown", onKey);
byId("note").oninput = writeNote;
byId("back").onclick = () => revisit(cursor.reply - 1);
byId("forward").onclick = forward;
byId("show-list").onclick = showList;
byId("close-list").onclick = () => {
  byId("list").close();
  drawFields();
};
byId("next-pending").onclick = openPending;
byId("show-guide").onclick = byId("start").onclick = () => toggle("guide");
byId("raw").onclick = () => toggle("raw");
byId("fold").onclick = () => changeView({ question: !byId("question").open });
byId("enlarge").onclick = () => document.body.classList.toggle("enlarged");
byId("language").onclick = switchLanguage;
byId("download").onclick = download;
autosave.watch(followOtherTab);

replies.forEach(recallWork);
drawFrame();
openReply(Math.max(0, replies.findIndex((reply) => reply.id === view.id)));
