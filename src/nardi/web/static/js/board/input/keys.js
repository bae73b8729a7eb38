// Binds keys by their place on the keyboard, so that they work in Georgian and Russian layouts too.

/**
 * Make each key run the first of its commands that can be run.
 * @param {Record<string, string[]>} bindings by `KeyboardEvent.code`
 * @param {(command: string) => boolean} run says whether it could
 */
export function bindKeys(bindings, run) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const code =
      event.key === "?" ? "Slash" : event.code.replace(/^Numpad(?=\d)/, "Digit").replace("NumpadEnter", "Enter");
    const focused = /** @type {Element} */ (event.target);
    const activates = code === "Space" || code === "Enter";
    if (focused.closest("select, input") || (activates && focused.closest("button, a")) || !bindings[code]) return;
    event.preventDefault();
    if (!event.repeat || code.startsWith("Arrow")) bindings[code].some(run);
  });
}
