// The second half of a double tap or click does nothing. It would move for both players, or hit a button that has just appeared.

/** Not every browser counts taps, so two that are this close are also a double one. */
const DOUBLE_MS = 350;
const DOUBLE_PX = 24;

export function ignoreDoubleTaps() {
  let isTouch = false;
  let last = { timeStamp: -Infinity, x: 0, y: 0, repeats: "" };
  addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), true);

  /** @param {MouseEvent} event */
  function onClick(event) {
    const { timeStamp, x, y, detail, target } = event;
    // A key press makes a click with no count. In text, a double click selects a word.
    const control = target instanceof Element && detail > 0 && target.closest("button, [type=radio]");
    if (!control) return;
    const isNear = timeStamp - last.timeStamp < DOUBLE_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_PX;
    // A button that steps through a game is meant to be pressed quickly.
    const repeats = control.getAttribute("data-repeats") ?? "";
    if ((detail > 1 || (isTouch && isNear)) && !(repeats && repeats === last.repeats)) {
      event.stopPropagation();
      event.preventDefault();
    } else last = { timeStamp, x, y, repeats };
  }
  addEventListener("click", onClick, true);
}
