// The page that a member's link opens.
import { me, meLoaded } from "../accounts/me.js";
import { requestJson } from "../common/api.js";
import { pageId, setHeading, showError } from "../common/arena-page.js";
import { find, showText } from "../common/dom.js";
import { onSubmit } from "../common/forms.js";
import { t } from "../common/i18n.js";

const path = `claims/${pageId}`;
const toClub = () => location.replace("/club");

onSubmit(find("#claim"), () => requestJson(path, {}).then(toClub));
meLoaded
  .then(() => requestJson(path))
  .then(
    ({ name }) => {
      setHeading(t("claim.question", { name }));
      showText(find("#signed-in"), me?.account ? t("claim.signed_in", { name: me.name ?? "" }) : "");
      find("#claim").hidden = false;
    },
    (failure) => {
      // People come back to the club by the link that is still in their messenger.
      if (me?.club?.member && !me.club.organiser) return toClub();
      showError(failure);
      find("#onward").hidden = false;
    },
  );
