// The table's socket. An action is kept here, and sent again after a reconnection, until the server has answered it.
import { matchPath } from "../common/api.js";
import { holdPressedControl } from "../common/double-tap.js";
import { ReconnectingSocket } from "../common/socket.js";

/** @import {PlayAction, ResignAction, RollAction, SimpleAction} from "../api-types.js" */
/** @import {TableUpdate, TableViewResponse} from "../api-types.js" */
/**
 * @typedef {Omit<SimpleAction, "action"> & {action: TableViewResponse["actions"][number]}
 *   & Partial<Pick<RollAction, "value"> & Pick<PlayAction, "steps"> & Pick<ResignAction, "win">>} Action
 */
/**
 * @typedef {object} ConnectionListener
 * @property {(update: TableUpdate) => void} update
 * @property {(state: "open" | "lost" | "refused") => void} state
 */

const PING = { action: "look" };

export class Connection {
  /**
   * The action that has not been answered.
   * @type {Action | null}
   */
  pending = null;
  #listener;
  #socket;
  #commitment = "";
  #releaseControl = () => {};

  /**
   * Connect to a match.
   * @param {string} id
   * @param {ConnectionListener} listener
   */
  constructor(id, listener) {
    this.#listener = listener;
    this.#socket = new ReconnectingSocket(
      `${matchPath(id)}/socket`,
      {
        message: (update, first) => this.#receive(update, first),
        reconnecting: () => listener.state("lost"),
        refused: () => listener.state("refused"),
      },
      { firstRetry: 200, longestRetry: 2500 },
    );
  }

  /**
   * Send an action, now or as soon as the socket is open.
   * @param {Action} action
   */
  send(action) {
    this.pending = action;
    this.#releaseControl = holdPressedControl();
    this.#socket.send(action);
  }

  /**
   * Return whether an update settles the pending action, so that it must not be sent again.
   * @param {TableUpdate} update
   */
  #settles({ refusal, view }) {
    // A roll's value was drawn for one seed, and is not sent again for another.
    if (!this.pending || refusal || view.commitment !== this.#commitment) return true;
    // Asking for the next game moves no sequence number until the opponent asks too.
    return view.sequence !== this.pending.sequence || !view.actions.includes(this.pending.action);
  }

  /**
   * Pass an update on, after settling or resending the pending action.
   * @param {TableUpdate} update
   * @param {boolean} first whether it is the first of this connection
   */
  #receive(update, first) {
    if (this.#settles(update)) {
      this.pending = null;
      this.#releaseControl();
      this.#releaseControl = () => {};
      // While an online opponent thinks, only a ping would show that the socket has died.
      this.#socket.acknowledge(update.view.terms.online ? PING : undefined);
    }
    this.#commitment = update.view.commitment;
    if (first) {
      this.#listener.state("open");
      if (this.pending) this.#socket.send(this.pending);
    }
    this.#listener.update(update);
  }
}
