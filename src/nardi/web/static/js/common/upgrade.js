// Reloads a page whose server has been upgraded, because old scripts may not understand the new server.

const RECHECK = 1000;

/** Return whether a field that is shown holds text that has been typed and not sent. */
const hasTypedText = () =>
  [...document.querySelectorAll("input"), ...document.querySelectorAll("textarea")].some(
    (field) => field.matches("[data-typed]") && field.value && field.offsetParent,
  );
addEventListener("input", ({ target }) => {
  if (target instanceof HTMLElement && target.matches("textarea, input:read-write")) target.dataset.typed = "";
});

let waiting = false;

function reloadWhenNothingIsTyped() {
  waiting = hasTypedText();
  if (waiting) setTimeout(reloadWhenNothingIsTyped, RECHECK);
  else location.reload();
}

/**
 * Reload the page if a response comes from another build of the site, and return whether it is reloading now.
 * @param {Response} response
 */
export function reloadIfUpgraded(response) {
  const build = response.headers.get("Nardi-Build");
  if (!build || build === document.documentElement.dataset.build || waiting) return false;
  reloadWhenNothingIsTyped();
  return !waiting;
}
