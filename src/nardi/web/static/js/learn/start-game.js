// The button that ends a course: it sits the learner down at a game against the computer.
import { reasonOf, sitDown } from "../common/api.js";
import { find, onClick, tell } from "../common/dom.js";

onClick("finale", async (order, button) => {
  button.toggleAttribute("disabled", true);
  try {
    await sitDown("matches", JSON.parse(order));
  } catch (failure) {
    button.toggleAttribute("disabled", false);
    tell(find("#problem"), reasonOf(failure));
    find("#problem").scrollIntoView({ block: "nearest" });
  }
});

// The browser may bring a page back as it was left: with old progress, and this button still pressed.
addEventListener("pageshow", (event) => event.persisted && location.reload());
