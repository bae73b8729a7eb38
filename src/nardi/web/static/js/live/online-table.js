// What only an online table has: clocks, chat, who is connected, and what each player is waiting for.
import { SIDES } from "../board/position.js";
import { Chat } from "../chat/chat.js";
import { find, findAll, showText } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { shortName } from "../common/labels.js";
import { Clocks } from "./clocks.js";

/** @import {TableUpdate, TableViewResponse} from "../api-types.js" */
/** @import {Side} from "../board/position.js" */

/**
 * Return the note on who is ready for the next game or wants a rematch.
 * @param {TableViewResponse} view
 */
function betweenGames({ mine, ready, rematch_offered_by: asker }) {
  if (!mine.length) return "";
  if (asker) return t(mine.includes(asker) ? "company.rematch_mine" : "company.rematch_theirs");
  return ready ? t(mine.includes(ready) ? "company.waiting" : "company.ready") : "";
}

export class OnlineTable {
  /** Why the game does not move, if somebody is away. */
  notice = "";
  #clocks = new Clocks();
  #chat;
  /** @type {TableViewResponse | null} */
  #earlier = null;
  /** @type {Side[]} */
  #away = [];

  /**
   * Set up the chat and the clocks.
   * @param {(text: string) => void} showError
   */
  constructor(showError) {
    this.#chat = new Chat(showError);
  }

  /**
   * Take an update from the server.
   * @param {TableUpdate} update
   */
  receive({ view, clock, company, chat }) {
    if (!company || !view.terms.online) return;
    const { mine, rematch, terms } = view;
    if (rematch && mine.length && this.#earlier && !this.#earlier.rematch) location.assign(`/play/${rematch}`);
    this.#earlier = view;
    this.#clocks.set(view, clock);
    this.#chat.show(view, company, chat);

    this.#away = SIDES.filter((side) => !company.connected[side]);
    // With days for a turn, being away is the usual thing.
    const awaited = this.#away.find((side) => side === clock?.running && !terms.clock?.days);
    this.notice = awaited ? t("company.away", { name: shortName(view, awaited) }) : "";
    showText(find("#between"), betweenGames(view));
    if (terms.clock) find("#leaving").textContent = t("company.leave");
    if (terms.tournament) find("#tournament").setAttribute("href", `/tournaments/${terms.tournament}`);
  }

  /** Show the clocks and who is away. Call it once the seats are drawn. */
  show() {
    this.#clocks.show();
    for (const seat of findAll(".seat")) {
      const absent = this.#away.some((side) => side === seat.dataset.side);
      seat.classList.toggle("absent", absent);
      seat.title = absent ? t("company.offline") : "";
    }
  }
}
