// What the pasting page shows, and what its buttons and keys do.

const autosave = new Autosave(`rasero-paste:${data.storage}`);
const work = new Work(data, autosave, show);
const SIGNS = { empty: "○", doubtful: "⚠", done: "✓" };

let language = autosave.recall("language", data.language);
let current = emptyAfter(-1) ?? 0;
let isCopied = false;

// The next place with no reply, going round to the start. Undefined if there is none but `index`.
function emptyAfter(index) {
  return positionsAfter(index, work.length).find((other) => other !== index && !work.entry(other));
}

function showWords() {
  speak(language);
  document.title = byId("title").textContent = say("title", data.subject);
  byId("steps").replaceChildren(...STEPS.map((step) => element("li", "", inLanguage(step))));
  byId("product").placeholder = say("productExample");
  byId("version").placeholder = say("versionExample");
  byId("reply").placeholder = say("replyHint");
  byId("list").ariaLabel = say("list");
}

// Shows the current place, with what was typed there.
function show() {
  const entry = work.entry(current);
  const { product, version } = work.chatOf(current);
  const typed = { reply: entry?.response ?? "", product, version };
  for (const [id, value] of Object.entries(typed)) if (byId(id).value !== value) byId(id).value = value;
  byId("prompt").textContent = work.message(current);
  byId("again").hidden = !work.isAskedAgain(current);
  showState();
}

function showState() {
  const slips = work.slips();
  const hasReply = Boolean(work.entry(current));
  const isFinished = work.done === work.length;
  byId("position").textContent = say("position", current + 1, work.length);
  byId("tally").textContent = say("tally", work.done, work.length);
  Object.assign(byId("progress"), { max: work.length, value: work.done });
  byId("copy").textContent = say(isCopied ? "copied" : "copy");
  byId("everywhere").hidden = !byId("product").value.trim() || !work.hasOtherChats(current);
  Object.assign(byId("cut"), { checked: work.entry(current)?.cut ?? false, disabled: !hasReply });
  byId("back").disabled = current === 0;
  byId("next").textContent = hasReply ? say(isFinished ? "finish" : "next") : say("skip");
  byId("copy").classList.toggle("main", !hasReply);
  byId("next").classList.toggle("main", hasReply);
  byId("save").classList.toggle("main", isFinished);
  byId("slip").hidden = !slips[current];
  byId("slip-text").textContent = slips[current] ? say(slips[current].kind, slips[current].number) : "";
  showNotice("warning", autosave.warning(language));
  showList(slips);
}

function showList(slips) {
  const { options } = byId("list");
  slips.forEach((slip, index) => {
    const state = slip ? "doubtful" : work.entry(index) ? "done" : "empty";
    const text = `${SIGNS[state]} ${index + 1} · ${say(state)}`;
    if (index === options.length) options.add(new Option(text, index));
    else if (options[index].text !== text) options[index].text = text;
  });
  byId("list").selectedIndex = current;
}

// A message that lasts until the volunteer's next move.
function tell(text, isAlert = false) {
  showNotice("filed", text);
  byId("filed").classList.toggle("alert", isAlert);
}

function goTo(index) {
  current = index;
  isCopied = false;
  tell("");
  byId("by-hand").hidden = true;
  if (work.done) byId("help").open = false;
  show();
  byId("prompt").scrollTop = byId("reply").scrollTop = 0;
  byId("asking").scrollIntoView({ block: "nearest" });
}

// Goes to the next prompt that needs a reply, unless this one's looks like a slip.
function goOn() {
  if (work.slips()[current]) return byId("keep").focus();
  const target = emptyAfter(current);
  if (target !== undefined) {
    goTo(target);
    byId("copy").focus({ preventScroll: true });
  } else if (work.entry(current)) {
    tell(say("allDone"));
    byId("save").focus();
  } else {
    tell(say("lastOne"));
  }
}

async function copyPrompt() {
  const text = work.message(current);
  isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  isCopied ||= copyBySelecting(text);
  byId("by-hand").hidden = isCopied;
  showState();
  // On a touch screen this would open the keyboard over the page.
  if (isCopied && !matchMedia("(pointer: coarse)").matches) byId("reply").focus();
}

// For browsers that keep the clipboard from a local file. If this fails too, the prompt stays selected.
function copyBySelecting(text) {
  const asPlainText = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  getSelection().selectAllChildren(byId("prompt"));
  document.addEventListener("copy", asPlainText);
  const isDone = document.execCommand("copy");
  document.removeEventListener("copy", asPlainText);
  if (isDone) getSelection().removeAllRanges();
  return isDone;
}

function saveFile() {
  const rows = work.rows();
  if (!rows.length) return tell(say("nothingToSave"), true);
  if (rows.some((row) => !row.product.trim())) {
    goTo(data.places.findIndex((_, index) => work.entry(index) && !work.chatOf(index).product.trim()));
    tell(say("needsProduct"), true);
    return byId("product").focus();
  }
  const name = downloadRows(data.subject.replace(/[^\p{L}\p{N}._-]+/gu, "-").slice(0, 60), rows);
  const left = work.length - rows.length;
  const doubtful = work.slips().filter(Boolean).length;
  const parts = [say("saved", name, rows.length), left && say("left", left), doubtful && say("toCheck", doubtful)];
  tell(parts.filter(Boolean).join(" "), doubtful > 0);
}

function switchLanguage() {
  language = language === "es" ? "en" : "es";
  autosave.remember("language", language);
  tell("");
  showWords();
  showState();
}

function keepReply() {
  work.amend(current, { kept: true });
  showState();
  goOn();
}

function useChatEverywhere() {
  data.places.forEach((_, index) => work.setChat(index, typedChat()));
  showState();
}

function onEdit(id, action) {
  byId(id).oninput = () => {
    action();
    tell("");
    showState();
  };
}

const typedChat = () => ({ product: byId("product").value, version: byId("version").value });

onEdit("reply", () => work.setReply(current, byId("reply").value, byId("cut").checked, typedChat()));
onEdit("cut", () => work.amend(current, { cut: byId("cut").checked }));
onEdit("product", () => work.setChat(current, typedChat()));
onEdit("version", () => work.setChat(current, typedChat()));
byId("copy").onclick = copyPrompt;
// The second half of a double click or tap must not skip the next prompt, nor save a second file.
byId("next").onclick = (event) => (event.detail < 2 || work.entry(current)) && goOn();
byId("save").onclick = (event) => (event.detail < 2 || byId("filed").hidden) && saveFile();
byId("keep").onclick = keepReply;
byId("everywhere").onclick = useChatEverywhere;
byId("back").onclick = () => goTo(current - 1);
byId("list").onchange = () => goTo(byId("list").selectedIndex);
byId("language").onclick = switchLanguage;
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) goOn();
});

byId("help").open = !work.done;
showWords();
show();
