// A row of the statement of coins.
import { html } from "../common/dom.js";
import { formatDateTime, formatSigned } from "../common/format.js";
import { t } from "../common/i18n.js";

/**
 * Make the row for one transfer of coins.
 * @param {{at: string, amount: number, reason: string, match: string | null}} transfer
 */
export function transferRow({ at, amount: moved, reason, match }) {
  const why = t(`transfer.${reason === "won" && moved < 0 ? "lost" : reason}`);
  const label = html(
    "span",
    {},
    match ? html("a", { href: `/replay/${match}` }, why) : why,
    html("small", {}, formatDateTime(at)),
  );
  return html("li", {}, label, html("strong", { class: moved > 0 ? "gain" : "" }, formatSigned(moved)));
}
