// What has been pasted so far. Each place has at most one entry: { response, cut, product, version, date, kept }.

class Work {
  static #LONG = 40; // characters; a shorter text may repeat itself, or its prompt, with no slip

  #data;
  #autosave;
  #keys;
  #entries;
  #prompts;
  #plainReplies;

  constructor(data, autosave, onChangeElsewhere) {
    this.#data = data;
    this.#autosave = autosave;
    this.#keys = data.places.map(({ id, attempt, retracted }) => `${id}.${attempt}.${retracted}`);
    this.#entries = [];
    this.#plainReplies = [];
    this.#keys.forEach((key, index) => this.#hold(index, autosave.recall(key, null)));
    const messages = Object.values(data.prompts).flatMap((prompt) => [prompt, data.preamble + prompt]);
    this.#prompts = new Set(messages.map(plain));
    // The chat that the next reply is taken to come from.
    this.chat = autosave.recall("chat", { product: "", version: "" });
    autosave.watch((key) => {
      const index = this.#keys.indexOf(key);
      if (index >= 0) this.#hold(index, autosave.recall(key, null));
      if (key === "chat") this.chat = autosave.recall(key, this.chat);
      onChangeElsewhere();
    });
  }

  get length() {
    return this.#keys.length;
  }

  get done() {
    return this.#entries.filter(Boolean).length;
  }

  entry(index) {
    return this.#entries[index];
  }

  // All that goes into the chat.
  message(index) {
    return this.#data.preamble + this.#data.prompts[this.#data.places[index].id];
  }

  isAskedAgain(index) {
    const { id } = this.#data.places[index];
    return this.#data.places.some((place, other) => other !== index && place.id === id);
  }

  // A reply that was pasted before any product was named takes the latest one.
  chatOf(index) {
    const { product, version } = this.#entries[index]?.product.trim() ? this.#entries[index] : this.chat;
    return { product, version };
  }

  hasOtherChats(index) {
    const { product, version } = this.chatOf(index);
    const isOther = (chat) => chat.product !== product || chat.version !== version;
    return this.#entries.some((entry, other) => entry && isOther(this.chatOf(other)));
  }

  setReply(index, response, cut, chat) {
    const date = new Date().toISOString();
    this.#store(index, response.trim() ? { response, cut, ...chat, date, kept: false } : null);
  }

  setChat(index, chat) {
    this.chat = chat;
    this.#autosave.remember("chat", chat);
    this.amend(index, chat);
  }

  amend(index, changes) {
    if (this.#entries[index]) this.#store(index, { ...this.#entries[index], ...changes });
  }

  // For each place, the slip that its reply suggests, or null: { kind, number }.
  slips() {
    const alike = new Map();
    this.#plainReplies.forEach((text, index) => {
      const first = alike.get(text);
      if (text && (first === undefined || this.#entries[index].date < this.#entries[first].date)) alike.set(text, index);
    });
    return this.#entries.map((entry, index) => {
      if (!entry || entry.kept) return null;
      const first = alike.get(this.#plainReplies[index]);
      return this.#slipIn(index) ?? (first === index ? null : { kind: "repeated", number: first + 1 });
    });
  }

  // The rows of the file that `rasero import` takes.
  rows() {
    const { subject, seal, preamble, prompts, places } = this.#data;
    return places.flatMap(({ id, attempt }, index) => {
      if (!this.#entries[index]) return [];
      const { response, cut, date } = this.#entries[index];
      const reply = { ...this.chatOf(index), date, status: cut ? "truncated" : "ok", response };
      return [{ subject, paste_id: id, attempt, ...reply, ...(preamble && { preamble }), prompt: prompts[id], seal }];
    });
  }

  #slipIn(index) {
    const text = this.#plainReplies[index];
    const message = plain(this.message(index));
    const half = Math.floor(text.length / 2);
    if (this.#prompts.has(text)) return { kind: "prompt" };
    if (message.length >= Work.#LONG && text.startsWith(message)) return { kind: "withPrompt" };
    if (half >= Work.#LONG && text.slice(0, half) === text.slice(half)) return { kind: "twice" };
    return null;
  }

  #store(index, entry) {
    this.#hold(index, entry);
    this.#autosave.remember(this.#keys[index], entry);
  }

  #hold(index, entry) {
    this.#entries[index] = entry;
    this.#plainReplies[index] = entry ? plain(entry.response) : "";
  }
}

// Copying changes spaces and line ends, so texts are compared without them.
function plain(text) {
  return text.replace(/\s+/g, "");
}
