// The table's socket. It reconnects by itself, and an action waits here until the server has answered it.
import { matchPath } from "../common/api.js";

/** @import {Action, Update} from "../api-types.js" */
/**
 * @typedef {object} Hearer
 * @property {(update: Update) => void} update
 * @property {(state: "open" | "lost" | "refused") => void} state
 */

const NOT_MINE = 4404;
const FIRST_RETRY = 200;
const LONGEST_RETRY = 2500;
// A socket can die without closing, as when a phone changes network.
const SILENCE = 8000;
// While the opponent thinks, nothing else would show that the socket has died.
const QUIET = 10_000;

export class Connection {
  /**
   * The action that has not been answered.
   * @type {Action | null}
   */
  pending = null;
  #url;
  #hearer;
  /** @type {WebSocket | null} */
  #socket = null;
  #retry = FIRST_RETRY;
  #timer = 0;
  #commitment = "";

  /**
   * @param {string} id
   * @param {Hearer} hearer
   */
  constructor(id, hearer) {
    this.#url = `${location.origin.replace("http", "ws")}/api/${matchPath(id)}/socket`;
    this.#hearer = hearer;
    this.#open();
    addEventListener("online", () => this.#open());
  }

  /** @param {Action} action */
  send(action) {
    this.pending = action;
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(action));
    this.#reopenIn(SILENCE);
  }

  #look() {
    this.#socket?.send(JSON.stringify({ action: "look" }));
    this.#reopenIn(SILENCE);
  }

  /** @param {number} delay */
  #reopenIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#open(), delay);
  }

  #open() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#hearer.state("lost");
    }
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#reopenIn(SILENCE);
    let first = true;
    socket.onmessage = ({ data }) => {
      this.#receive(JSON.parse(data), first);
      first = false;
    };
    socket.onclose = ({ code, reason }) => {
      clearTimeout(this.#timer);
      // A session also ends when another tab signs in, and the browser then has a new cookie.
      if (code === NOT_MINE && reason !== "session_ended") return this.#hearer.state("refused");
      // Leaving the page closes the socket too, so the loss is announced only by the first retry.
      this.#reopenIn(this.#retry);
      this.#retry = Math.min(LONGEST_RETRY, this.#retry * 2);
    };
  }

  /**
   * @param {Update} update
   * @param {boolean} first
   */
  #receive(update, first) {
    const { refusal, view } = update;
    // A roll's value was drawn for one seed, and is not sent again for another.
    const reseeded = view.commitment !== this.#commitment;
    this.#commitment = view.commitment;
    // Asking for the next game moves no sequence number until the opponent asks too.
    if (refusal || reseeded || view.sequence !== this.pending?.sequence || !view.actions.includes(this.pending.action))
      this.pending = null;
    if (!this.pending) {
      clearTimeout(this.#timer);
      if (view.terms.online) this.#timer = setTimeout(() => this.#look(), QUIET);
    }
    if (first) {
      this.#retry = FIRST_RETRY;
      this.#hearer.state("open");
      if (this.pending) this.send(this.pending);
    }
    this.#hearer.update(update);
  }
}
