"use strict";
// A button's click moves the page, so the second half of a double click or tap would land on something else.
// It is dropped before the page sees it. Time and distance decide, and so does the user's own double-click speed.
{
  const MILLISECONDS = 500;
  const PIXELS = { mouse: 8, finger: 35 };
  let lastClick = null;
  let isEcho = false;
  let isMouse = true;

  const judgePress = (event) => {
    isMouse = event.pointerType === "mouse";
    const reach = isMouse ? PIXELS.mouse : PIXELS.finger;
    isEcho =
      lastClick !== null &&
      event.timeStamp - lastClick.time < MILLISECONDS &&
      Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) <= reach;
  };

  const dropEcho = (event) => {
    if (event.detail === 0) return; // from a keyboard or a screen reader
    const isSlip = isEcho || (isMouse && lastClick !== null && event.detail > 1);
    if (isSlip) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (event.type !== "click") return;
    const isGuarded = isSlip || event.target.closest("button:not([data-repeatable])");
    lastClick = isGuarded ? { time: event.timeStamp, x: event.clientX, y: event.clientY } : null;
  };

  addEventListener("pointerdown", judgePress, true);
  addEventListener("mousedown", dropEcho, true); // or it would focus the note
  addEventListener("click", dropEcho, true);
}
