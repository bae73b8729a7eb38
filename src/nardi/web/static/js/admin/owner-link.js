// The page that the owner's link opens. One who has no account makes it here.
import { me, meLoaded, watchMe } from "../accounts/me.js";
import { requestJson } from "../common/api.js";
import { pageId, showError } from "../common/arena-page.js";
import { find, showText } from "../common/dom.js";
import { onSubmit, toggleField } from "../common/forms.js";
import { t } from "../common/i18n.js";

const path = `owner-links/${pageId}`;
const form = find("#use");

function show() {
  for (const name of ["name", "password"]) toggleField(form, name, !me?.account);
  showText(find("#signed-in"), me?.account ? t("admin.signed_in", { name: me.name ?? "" }) : "");
  find("#sign-in").hidden = Boolean(me?.account);
  form.hidden = false;
}

onSubmit(form, async (values) => {
  await requestJson(me?.account ? path : `${path}/account`, values);
  location.replace("/admin");
});
Promise.all([requestJson(path), meLoaded]).then(
  () => watchMe(show),
  (failure) => showError(failure.cause === "link_expired" ? t("admin.owner_link_expired") : failure),
);
