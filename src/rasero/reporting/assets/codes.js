"use strict";
// The codes that people gave each reply: the filters on them, and their words. reply_codes.py writes the data.

class ReplyCodes {
  constructor({ replies, fields, codes, sheets, coders, filters, words }) {
    this.replies = replies;
    this.titles = new Map(fields);
    this.codes = codes.map(([field, key, label]) => ({ field, key, label }));
    this.coders = coders.map(([role, key, title]) => ({ role, key, title }));
    this.sheets = sheets.map((places) => this.byField(places.map((place) => this.codes[place])));
    this.filters = filters;
    this.words = words;
  }

  byField(codes) {
    const sheet = new Map();
    for (const code of codes) sheet.set(code.field, [...(sheet.get(code.field) ?? []), code]);
    return sheet;
  }

  read({ number }) {
    const [settled, given, reason] = this.replies[number];
    const coders = given.map(([coder, sheet]) => ({ ...this.coders[coder], sheet: this.sheets[sheet] }));
    return { settled: this.sheets[settled], coders, reason };
  }

  // Lets the list filter, label and search these replies by their codes.
  addTo(replies, labels) {
    this.addLabels(labels);
    for (const reply of replies.filter(({ number }) => this.replies[number])) {
      const reading = this.read(reply);
      Object.assign(reply.fields, this.facets(reading));
      reply.codes = this.line(reading);
    }
  }

  addLabels(labels) {
    const fields = Object.fromEntries(this.titles);
    const codes = Object.fromEntries(this.codes.map(({ field, key, label }) => [key, `${fields[field]}: ${label}`]));
    const coders = Object.fromEntries(this.coders.map(({ key, title }) => [key, title]));
    for (const name of Object.keys(this.filters)) labels[name] = name === "coded by" ? coders : { ...fields, ...codes };
    Object.assign(labels.names, this.filters);
  }

  // What a link or the form may filter a reply by.
  facets({ settled, coders }) {
    const people = coders.filter(({ role }) => role === "person");
    const model = coders.find(({ role }) => role === "model");
    const pairs = [...this.titles.keys()]
      .map((field) => people.map(({ sheet }) => sheet.get(field)?.[0]).filter(Boolean))
      .filter((codes) => codes.length > 1);
    return {
      "settled code": [...settled.values()].flat().map(({ key }) => key),
      "settled field": [...settled.keys()],
      "coded by": coders.map(({ key }) => key),
      "coded twice": pairs.map(([{ field }]) => field),
      "first code": pairs.map(([first]) => first.key),
      "second code": pairs.map(([, second]) => second.key),
      "reviewed field": [...(model?.sheet.keys() ?? [])].filter((field) => people[0]?.sheet.has(field)),
    };
  }

  // The form's filter by code.
  control() {
    const select = Object.assign(element("select"), { name: "settled code" });
    select.add(new Option(this.words.all, ""));
    for (const [field, codes] of this.byField(this.codes)) {
      const title = this.titles.get(field);
      select.append(...codes.map(({ key, label }) => new Option(`${title}: ${label}`, key)));
    }
    const control = element("label", this.filters[select.name]);
    control.append(select);
    return control;
  }

  // One line of text, for the list and its search.
  line({ settled, reason }) {
    const fields = [...this.titles].filter(([field]) => settled.has(field));
    const worded = fields.map(([field, title]) => `${title}: ${this.worded(settled, field)}`);
    return [...worded, ...(reason ? [reason] : [])].join(" · ");
  }

  worded(sheet, field) {
    const labels = sheet.get(field)?.map(({ label }) => label);
    return labels?.join(", ");
  }

  // What an opened reply shows.
  shown(reply) {
    const reading = this.replies[reply.number] && this.read(reply);
    if (!reading?.coders.length) return [];
    const heading = element("h4", `${this.words.codes} · `);
    heading.append(Object.assign(element("a", this.words.codebook), { href: "#codebook" }));
    const list = element("dl", "", "codes");
    for (const [field, title] of this.titles) {
      const given = [reading.settled, ...reading.coders.map(({ sheet }) => sheet)];
      if (given.some((sheet) => sheet.has(field))) list.append(element("dt", title), this.fieldShown(reading, field));
    }
    if (reading.reason === undefined) return [heading, list];
    const reason = element("p", reading.reason || this.words.noReason, "ruling");
    return [heading, list, element("h4", this.words.reason), reason];
  }

  fieldShown({ settled, coders, reason }, field) {
    const code = this.worded(settled, field);
    const given = coders.map((coder) => ({ ...coder, code: this.worded(coder.sheet, field) }));
    if (code && given.every((coder) => coder.code === code)) return element("dd", code);
    const agreeing = given.filter((coder) => coder.role === "person" && coder.code !== undefined);
    const agreed = agreeing.length > 1 && agreeing.every((coder) => coder.code === code);
    const ruled = code && reason !== undefined && !agreed;
    const shown = element("dd", ruled ? `${this.words.ruling}: ${code}` : (code ?? this.words.unsettled), "differs");
    shown.append(...given.map((coder) => element("small", `${coder.title}: ${coder.code ?? this.words.blank}`)));
    return shown;
  }
}
