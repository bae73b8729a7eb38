// Binds keys by their place on the keyboard, so that they work in Georgian and Russian layouts too.

/**
 * Make each key run the first of its commands that can be run.
 * @param {Record<string, string[]>} bindings by `KeyboardEvent.code`
 * @param {(command: string) => boolean} run says whether it could
 */
export function bindKeys(bindings, run) {
  /**
   * The button that has the focus only because it was clicked. Space must not press it again.
   * @type {HTMLElement | null}
   */
  let clicked = null;
  addEventListener("click", ({ detail, target }) => {
    // When a dialog closes, the focus goes back to the button that opened it.
    if (detail && target instanceof Element && !target.closest("dialog")) clicked = target.closest("button");
  });
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const code =
      event.key === "?" ? "Slash" : event.code.replace(/^Numpad(?=\d)/, "Digit").replace("NumpadEnter", "Enter");
    const focused = /** @type {Element} */ (event.target);
    const activates = code === "Space" || code === "Enter";
    if (code === "Tab") clicked = null;
    if (focused.closest("select, input") || !bindings[code]) return;
    if (focused === clicked) clicked.blur();
    else if (activates && focused.closest("button, a, summary")) return;
    event.preventDefault();
    if (!event.repeat || code.startsWith("Arrow")) bindings[code].some(run);
  });
}
