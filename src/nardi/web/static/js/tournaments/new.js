// The page that creates a tournament.
import { me, meLoaded } from "../accounts/me.js";
import { getCatalogue, requestJson } from "../common/api.js";
import { showError } from "../common/arena-page.js";
import { find, setChildren } from "../common/dom.js";
import { explainChips, fieldOf, onSubmit, toggleField, valuesOf } from "../common/forms.js";
import { t } from "../common/i18n.js";
import { CLOCKS, RulesPicker, clockChoices } from "../matches/rules-picker.js";

/**
 * Return a field's text as a number, or undefined if it is empty.
 * @param {string | undefined} text
 */
const optionalNumber = (text) => (text ? Number(text) : undefined);

async function start() {
  const [catalogue] = await Promise.all([getCatalogue(), meLoaded]);
  if (!me?.account) throw new Error(t("error.account_needed"), { cause: "account_needed" });
  const [form, rules] = [find("#plan"), new RulesPicker(catalogue)];
  setChildren(fieldOf(form, "clock"), ...clockChoices().filter(({ value }) => CLOCKS[value]));
  for (const name of ["final_length", "consolation_length"])
    fieldOf(form, name).setAttribute("max", String(catalogue.longest_match));

  function refresh() {
    const { venue, system } = valuesOf(form);
    for (const name of ["clock", "no_show_minutes", "rated"]) toggleField(form, name, venue === "online");
    toggleField(form, "consolation_length", system === "knockout");
    // Names that a director adds have no ratings.
    const seeding = fieldOf(form, "seeding");
    find("[value=rating]", seeding).toggleAttribute("disabled", venue === "club");
    if (venue === "club" && seeding.value === "rating") seeding.value = "lot";
    rules.show(false);
    explainChips(form);
  }
  form.addEventListener("change", refresh);
  refresh();
  form.hidden = false;

  onSubmit(
    form,
    async ({
      title,
      venue,
      system,
      lengths,
      final_length,
      consolation_length,
      seeding,
      clock,
      no_show_minutes,
      rated,
    }) => {
      const { id } = await requestJson("tournaments", {
        ...rules.order,
        ...{ title, system, seeding, rated: Boolean(rated), club_night: venue === "club", clock: CLOCKS[clock] },
        lengths: lengths.match(/\d+/g)?.map(Number),
        final_length: optionalNumber(final_length),
        consolation_length: optionalNumber(consolation_length),
        no_show_minutes: optionalNumber(no_show_minutes),
      });
      location.assign(`/tournaments/${id}`);
    },
  );
}

start().catch(showError);
