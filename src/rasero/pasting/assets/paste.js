const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const autosave = new Autosave(`rasero-paste:${data.storage}`);
const work = new Work(data, autosave, show);
const SIGNS = { empty: "○", doubtful: "⚠", done: "✓" };

let language = autosave.recall("language", data.language);
let current = emptyAfter(-1) ?? 0;
let isCopied = false;
let news = null; // a function that words the last thing to tell, so that it follows the language

const say = () => WORDS[language];

// The next place with no reply, going round to the start. Undefined if there is none but `index`.
function emptyAfter(index) {
  for (let step = 1; step <= work.length; step++) {
    const other = (index + step) % work.length;
    if (other !== index && !work.entry(other)) return other;
  }
}

function showWords() {
  const words = say();
  document.documentElement.lang = language;
  document.title = $("title").textContent = words.title(data.subject);
  for (const element of document.querySelectorAll("[data-say]")) element.textContent = words[element.dataset.say];
  $("language").textContent = words.otherLanguage;
  $("steps").replaceChildren(...words.steps.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  $("product").placeholder = words.productExample;
  $("version").placeholder = words.versionExample;
  $("reply").placeholder = words.replyHint;
  $("list").ariaLabel = words.list;
}

// Shows the current place, with what was typed there.
function show() {
  const entry = work.entry(current);
  const { product, version } = work.chatOf(current);
  const typed = { reply: entry?.response ?? "", product, version };
  for (const [id, value] of Object.entries(typed)) if ($(id).value !== value) $(id).value = value;
  $("prompt").textContent = work.message(current);
  $("again").hidden = !work.isAskedAgain(current);
  showState();
}

function showState() {
  const words = say();
  const slips = work.slips();
  const hasReply = Boolean(work.entry(current));
  const isFinished = work.done === work.length;
  $("position").textContent = words.position(current + 1, work.length);
  $("tally").textContent = words.tally(work.done, work.length);
  Object.assign($("progress"), { max: work.length, value: work.done });
  $("copy").textContent = isCopied ? words.copied : words.copy;
  $("everywhere").hidden = !$("product").value.trim() || !work.hasOtherChats(current);
  Object.assign($("cut"), { checked: work.entry(current)?.cut ?? false, disabled: !hasReply });
  $("back").disabled = current === 0;
  $("next").textContent = !hasReply ? words.skip : isFinished ? words.finish : words.next;
  $("copy").classList.toggle("main", !hasReply);
  $("next").classList.toggle("main", hasReply);
  $("save").classList.toggle("main", isFinished);
  $("slip").hidden = !slips[current];
  $("slip-text").textContent = slips[current] ? words.slips[slips[current].kind](slips[current].number) : "";
  showNotice("warning", autosave.warning(language));
  showNotice("filed", news?.(words) ?? "");
  showList(slips);
}

function showNotice(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
  $(id).hidden = !text;
}

function showList(slips) {
  const { options } = $("list");
  slips.forEach((slip, index) => {
    const state = slip ? "doubtful" : work.entry(index) ? "done" : "empty";
    const text = `${SIGNS[state]} ${index + 1} · ${say().states[state]}`;
    if (index === options.length) options.add(new Option(text, index));
    else if (options[index].text !== text) options[index].text = text;
  });
  $("list").selectedIndex = current;
}

function tell(wording, isAlert = false) {
  news = wording;
  $("filed").classList.toggle("alert", isAlert);
  showState();
}

function goTo(index) {
  current = index;
  isCopied = false;
  news = null;
  $("by-hand").hidden = true;
  if (work.done) $("help").open = false;
  show();
  $("prompt").scrollTop = $("reply").scrollTop = 0;
  $("asking").scrollIntoView({ block: "nearest" });
}

// Goes to the next prompt that needs a reply, unless this one's looks like a slip.
function goOn() {
  if (work.slips()[current]) return $("keep").focus();
  const target = emptyAfter(current);
  if (target !== undefined) {
    goTo(target);
    $("copy").focus({ preventScroll: true });
  } else if (work.entry(current)) {
    tell((words) => words.allDone);
    $("save").focus();
  } else {
    tell((words) => words.lastOne);
  }
}

async function copyPrompt() {
  const text = work.message(current);
  isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  isCopied ||= copyBySelecting(text);
  $("by-hand").hidden = isCopied;
  showState();
  // On a touch screen this would open the keyboard over the page.
  if (isCopied && !matchMedia("(pointer: coarse)").matches) $("reply").focus();
}

// For browsers that keep the clipboard from a local file. If this fails too, the prompt stays selected.
function copyBySelecting(text) {
  const asPlainText = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  getSelection().selectAllChildren($("prompt"));
  document.addEventListener("copy", asPlainText);
  const isDone = document.execCommand("copy");
  document.removeEventListener("copy", asPlainText);
  if (isDone) getSelection().removeAllRanges();
  return isDone;
}

function saveFile() {
  const rows = work.rows();
  if (!rows.length) return tell((words) => words.nothingToSave, true);
  if (rows.some((row) => !row.product.trim())) {
    goTo(data.places.findIndex((_, index) => work.entry(index) && !work.chatOf(index).product.trim()));
    tell((words) => words.needsProduct, true);
    return $("product").focus();
  }
  const name = downloadRows(data.subject.replace(/[^\p{L}\p{N}._-]+/gu, "-").slice(0, 60), rows);
  const left = work.length - rows.length;
  const doubtful = work.slips().filter(Boolean).length;
  const parts = (words) => [words.saved(rows.length, name), left && words.left(left), doubtful && words.doubtful(doubtful)];
  tell((words) => parts(words).filter(Boolean).join(" "), doubtful > 0);
}

function onPress(id, action) {
  $(id).addEventListener("click", action);
}

function onEdit(id, action) {
  $(id).addEventListener("input", () => {
    action();
    news = null;
    showState();
  });
}

const typedChat = () => ({ product: $("product").value, version: $("version").value });

onEdit("reply", () => work.setReply(current, $("reply").value, $("cut").checked, typedChat()));
onEdit("cut", () => work.amend(current, { cut: $("cut").checked }));
onEdit("product", () => work.setChat(current, typedChat()));
onEdit("version", () => work.setChat(current, typedChat()));
onPress("copy", copyPrompt);
// The second half of a double click or tap must not skip the next prompt, nor save a second file.
onPress("next", (event) => (event.detail < 2 || work.entry(current)) && goOn());
onPress("save", (event) => (event.detail < 2 || !news) && saveFile());
onPress("keep", () => {
  work.amend(current, { kept: true });
  showState();
  goOn();
});
onPress("everywhere", () => {
  data.places.forEach((_, index) => work.amend(index, typedChat()));
  work.setChat(current, typedChat());
  showState();
});
onPress("back", () => goTo(current - 1));
$("list").addEventListener("change", () => goTo($("list").selectedIndex));
onPress("language", () => {
  language = language === "es" ? "en" : "es";
  autosave.remember("language", language);
  showWords();
  showState();
});
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) goOn();
});

$("help").open = !work.done;
showWords();
show();
