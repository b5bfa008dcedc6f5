// What the page says, in English and in Spanish. `{}` stands for a value.

const WORDS = {
  title: ["{}: paste replies", "{}: pegar respuestas"],
  tally: ["{} of {} pasted", "{} de {} pegadas"],
  save: ["Save file", "Guardar archivo"],
  help: ["How it works", "Cómo funciona"],

  product: ["Product", "Producto"],
  productExample: ["Such as ChatGPT", "P. ej., ChatGPT"],
  version: ["Model or version", "Modelo o versión"],
  versionExample: ["As the chat shows it", "Según el chat"],
  everywhere: ["Use for all my replies", "Usar en todas mis respuestas"],

  position: ["Prompt {} of {}", "Pregunta {} de {}"],
  again: [
    "You are asked this prompt more than once. Use a new chat each time.",
    "Esta pregunta se hace más de una vez. Usa un chat nuevo cada vez.",
  ],
  copy: ["Copy", "Copiar"],
  copied: ["Copied ✓", "Copiada ✓"],
  byHand: [
    "This browser does not let the page copy. The prompt is selected: press Ctrl+C, or touch and hold it and choose Copy.",
    "Este navegador no deja que la página copie. La pregunta está seleccionada: pulsa Ctrl+C, o mantén el dedo sobre ella y elige Copiar.",
  ],
  reply: ["The chat's reply", "Respuesta del chat"],
  replyHint: ["Paste it here", "Pégala aquí"],
  cut: ["The chat stopped before the reply was finished", "El chat se detuvo antes de terminar la respuesta"],

  back: ["Back", "Atrás"],
  next: ["Next", "Siguiente"],
  skip: ["Skip", "Saltar"],
  finish: ["Finish", "Terminar"],
  list: ["Go to a prompt", "Ir a una pregunta"],
  empty: ["no reply yet", "sin respuesta"],
  doubtful: ["check it", "revísala"],
  done: ["pasted", "pegada"],

  prompt: ["This looks like a prompt, not the chat's reply.", "Esto parece una pregunta, no la respuesta del chat."],
  withPrompt: [
    "This starts with the prompt. Paste only the chat's reply.",
    "Esto empieza con la pregunta. Pega solo la respuesta del chat.",
  ],
  repeated: [
    "This is the same as the reply to prompt {}. Did you copy the new reply?",
    "Es igual que la respuesta a la pregunta {}. ¿Copiaste la respuesta nueva?",
  ],
  twice: ["The reply seems to be pasted twice.", "Parece que la respuesta está pegada dos veces."],
  keep: ["It is right", "Está bien así"],

  needsProduct: [
    "Write the name of the product first, then save again.",
    "Escribe primero el nombre del producto y vuelve a guardar.",
  ],
  nothingToSave: ["There is no reply to save yet.", "Todavía no hay ninguna respuesta que guardar."],
  allDone: [
    "Every prompt has a reply. Press Save file, and send that file back.",
    "Todas las preguntas tienen respuesta. Pulsa Guardar archivo y envía ese archivo.",
  ],
  lastOne: ["This is the only prompt left.", "Es la única pregunta que queda."],
  saved: [
    "Send {}, from your downloads. Replies in it: {}.",
    "Envía {}, que está en tus descargas. Respuestas que contiene: {}.",
  ],
  left: ["Prompts with no reply yet: {}.", "Preguntas aún sin respuesta: {}."],
  toCheck: ["Replies marked ⚠ in the list, to check: {}.", "Respuestas por revisar, marcadas con ⚠ en la lista: {}."],
};

const STEPS = [
  [
    "Copy the prompt, and send it unchanged in a new chat. Turn off the chat's memory and web search, if you can.",
    "Copia la pregunta y envíala sin cambios en un chat nuevo. Si puedes, desactiva la memoria del chat y la búsqueda web.",
  ],
  [
    "Copy the whole of the first reply with the chat's own copy button, and paste it here, even if it is wrong or a refusal.",
    "Copia entera la primera respuesta con el botón de copiar del propio chat y pégala aquí, aunque sea errónea o una negativa.",
  ],
  [
    "Press Next (or Ctrl+Enter). Your work saves itself in this browser, so you can close the page and come back.",
    "Pulsa Siguiente (o Ctrl+Intro). Tu trabajo se guarda solo en este navegador: puedes cerrar la página y seguir después.",
  ],
  [
    "Press Save file when you stop, and send that file back. This page sends nothing by itself.",
    "Cuando pares, pulsa Guardar archivo y envía ese archivo. Esta página no envía nada por sí sola.",
  ],
];
