// The button that ends a course: it starts a game against the computer.
import { errorMessage, startMatch } from "../common/api.js";
import { find, onClick, showText } from "../common/dom.js";

onClick("finale", async (body, button) => {
  button.toggleAttribute("disabled", true);
  try {
    await startMatch("matches", JSON.parse(body));
  } catch (failure) {
    button.toggleAttribute("disabled", false);
    showText(find("#problem"), errorMessage(failure));
  }
});

// The browser may bring a page back as it was left: with old progress, and this button still pressed.
addEventListener("pageshow", (event) => event.persisted && location.reload());
