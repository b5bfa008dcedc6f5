"use strict";
// What the page says, in English and in Spanish. `{}` stands for a value.

const WORDS = {
  code: ["Blind coding", "Codificación a ciegas"],
  adjudicate: ["Adjudication", "Arbitraje"],
  guess: ["Blinding check", "Prueba del cegamiento"],
  tally: ["{} of {} done", "{} de {} listas"],
  download: ["Save file to send", "Guardar archivo para enviar"],

  position: ["Reply {} of {}", "Respuesta {} de {}"],
  raw: ["Raw text", "Sin formato"],
  formatted: ["Formatted", "Con formato"],
  guide: ["Help", "Ayuda"],
  welcome: ["Before you start, {}", "Antes de empezar, {}"],
  autosave: [
    "Your work saves itself in this browser. To go on later, open this same file here again.",
    "Tu trabajo se guarda solo en este navegador. Para seguir más tarde, vuelve a abrir aquí este mismo archivo.",
  ],
  send: [
    "Nothing is sent by itself. When you finish, use “Save file to send”, and send that file.",
    "Nada se envía solo. Al terminar, usa «Guardar archivo para enviar» y envía ese archivo.",
  ],
  start: ["Got it", "Entendido"],
  question: ["What the model was asked", "Qué se le preguntó al modelo"],
  enlarge: ["More or less room for the reply", "Más o menos espacio para la respuesta"],
  empty: ["(The reply has no text.)", "(La respuesta no tiene texto.)"],

  none: ["None", "Ninguno"],
  several: ["Choose all that apply.", "Elige todas las que correspondan."],
  optional: ["This field is optional.", "Este campo es opcional."],
  ruledEmpty: ["If you skip it, you rule that it stays empty.", "Si lo omites, decides que quede vacío."],
  given: ["The coders said: {}.", "Los codificadores dijeron: {}."],
  confirm: ["Continue", "Continuar"],
  skip: ["Skip", "Omitir"],
  clear: ["Clear", "Borrar"],
  note: ["Note (optional)", "Nota (opcional)"],
  reason: ["Reason for your ruling (required)", "Motivo de tu decisión (obligatorio)"],
  help: ["Whole codebook", "Libro de códigos completo"],

  back: ["← Previous", "← Anterior"],
  forward: ["Next →", "Siguiente →"],
  later: ["Leave for later →", "Dejar pendiente →"],
  complete: ["✓ This reply is done.", "✓ Esta respuesta está lista."],
  finished: ["✓ All done. Save the file and send it.", "✓ Todo listo. Guarda el archivo y envíalo."],
  needsReason: ["Write the reason for your ruling.", "Escribe el motivo de tu decisión."],
  lacking: ["This reply is unfinished. Missing: {}.", "Esta respuesta está sin terminar. Falta: {}."],
  theReason: ["the reason for your ruling", "el motivo de tu decisión"],
  anyField: ["answering or skipping a field", "contestar u omitir un campo"],
  andMore: ["{} and {} more", "{} y {} más"],
  wrapped: [
    "That was the last reply. This earlier one is not done yet.",
    "Esa era la última respuesta. Esta otra aún está pendiente.",
  ],
  noField: [
    "No field is open, so that key changed nothing. Enter goes on, and ↑ goes back.",
    "No hay ningún campo abierto, así que esa tecla no cambió nada. Intro sigue y ↑ vuelve atrás.",
  ],

  list: ["☰ List", "☰ Índice"],
  replies: ["All replies", "Todas las respuestas"],
  close: ["Close", "Cerrar"],
  nextPending: ["Go to the next one that is not done", "Ir a la siguiente pendiente"],
  done: ["Done", "Lista"],
  unfinished: ["Unfinished", "Sin terminar"],
  untouched: ["Untouched", "Sin empezar"],

  saved: ["Send {}, from your downloads.", "Envía {}, que está en tus descargas."],
  partial: [
    "It holds only the replies that are done ({}). The others ({}) are not in it yet.",
    "Solo contiene las respuestas listas ({}). Las demás ({}) aún no están en él.",
  ],
  nothingDone: [
    "No reply is done yet, so there is nothing to send.",
    "Aún no hay ninguna respuesta lista, así que no hay nada que enviar.",
  ],
};

const KEY_HINTS = [
  ["0–9", "choose", "elegir"],
  ["↵", "go on", "seguir"],
  ["↑ ↓", "field", "campo"],
  ["← →", "reply", "respuesta"],
  ["⌫", "clear", "borrar"],
  ["␣", "scroll", "desplazar"],
  ["N", "note", "nota"],
  ["U", "next not done", "pendiente"],
  ["/", "list", "lista"],
  ["*", "raw text", "sin formato"],
  ["L", "language", "idioma"],
  ["S", "save file", "guardar archivo"],
  ["?", "help", "ayuda"],
];
