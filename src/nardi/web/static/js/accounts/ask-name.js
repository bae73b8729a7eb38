// Asks a player who has no name for one, in another form.
import { requestJson } from "../common/api.js";
import { toggleField } from "../common/forms.js";
import { me, setMe, watchMe } from "./me.js";

/** @import {Values} from "../common/forms.js" */

/**
 * Show a form's name field while I have no name. Return a function that saves the name entered.
 * @param {HTMLElement} form
 */
export function askName(form) {
  watchMe(() => toggleField(form, "my_name", !me?.name));
  return async (/** @type {Values} */ { my_name }) =>
    void (my_name?.trim() && setMe(await requestJson("me/name", { name: my_name }, "PUT")));
}
