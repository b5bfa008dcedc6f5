"use strict";
// One reply of the list: its row, and what the row opens. report.js holds the data and the words.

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
  if (reply.reasoning) body.append(...formatted(words.reasoning, reply.reasoning));
  if (reply.response) body.append(...formatted(words.reply, reply.response));
  else add(words.reply, "pre", words.empty);
  addSteps(reply.steps.filter(isUnanswered));
  body.append(...(codes?.shown(reply) ?? []));
  body.append(element("small", [subject, item, label("status", status), reply.facts].filter(Boolean).join(" · ")));
  for (const [name, text] of reply.item.key) add(name, "p", text);
  const drawn = byId(`drawn-${reply.number}`);
  if (drawn) body.append(drawn.content.cloneNode(true));
  else if (words.undrawn) body.append(element("div", words.undrawn, "note undrawn"));
  return body;
}

// A heading, the text with its Markdown formatted, and the raw text, which a button shows instead.
function formatted(title, text) {
  const [heading, shown, raw] = [element("h4", title), markdown(text), element("pre", text)];
  const button = heading.appendChild(element("button", words.raw, "raw"));
  const showRaw = (isRaw) => {
    [shown.hidden, raw.hidden] = [isRaw, !isRaw];
    button.setAttribute("aria-pressed", isRaw);
  };
  button.onclick = () => showRaw(raw.hidden);
  showRaw(false);
  return [heading, shown, raw];
}
