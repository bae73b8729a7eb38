// The page that a password link opens.
import { requestJson } from "../common/api.js";
import { pageId, showError } from "../common/arena-page.js";
import { find } from "../common/dom.js";
import { fieldOf, onSubmit } from "../common/forms.js";

const path = `password-links/${pageId}`;
const form = find("#use");

onSubmit(form, (values) => requestJson(path, values).then(() => location.replace("/account")));
requestJson(path).then(({ name, account }) => {
  fieldOf(form, "name").value = name ?? "";
  fieldOf(form, "name").toggleAttribute("readonly", account);
  form.hidden = false;
}, showError);
