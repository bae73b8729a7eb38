// The state of a transcription's page: the saved sheet, the place being edited, and the roll that is being entered.
import { withDie } from "../board/input/typed-dice.js";
import { requestJson } from "../common/api.js";

/** @import {EntryRequest, HeadingRequest, RankingResponse, TranscriptionResponse} from "../api-types.js" */
/** @import {Side} from "../board/position.js" */
/** @typedef {{game: number, index: number, remove: number, entries: EntryRequest[], notation?: string}} Edit */

// Holding an arrow key must not ask the engine about every entry that it passes.
const RANKING_DELAY = 120;

export class SheetSession {
  /** The entry that is being corrected, or the number of entries where one is being added. */
  index = 0;
  /** A new entry goes before the one at `index`, instead of replacing it. */
  inserting = false;
  /** The entry being made is confirmed as illegal. */
  illegal = false;
  /** @type {number[]} */
  dice = [];
  /** @type {Side} */
  starter = "white";
  /** @type {RankingResponse | null} */
  ranking = null;
  /** Which of the ranking's plays Enter would take, or -1. */
  chosen = 0;
  /**
   * The edits that take back those made on this page, the latest last.
   * @type {Edit[]}
   */
  #undoing = [];
  /** @type {(() => Promise<void>) | null} */
  #rank = null;
  #timer = 0;
  #path;
  #ranked;

  /**
   * Begin at the end of a sheet.
   * @param {TranscriptionResponse} sheet
   * @param {(failure?: unknown) => void} ranked is called when a ranking has come, or has failed to
   */
  constructor(sheet, ranked) {
    this.sheet = sheet;
    this.index = sheet.entries.length;
    this.#path = `transcriptions/${sheet.id}`;
    this.#ranked = ranked;
  }

  /** Return the entry that a new one would replace. */
  get entry() {
    return this.inserting ? undefined : this.sheet.entries.at(this.index);
  }

  /** Return how the game stands at this place. */
  get state() {
    return this.sheet.entries.at(this.index)?.before ?? this.sheet.end;
  }

  get side() {
    return this.state.to_act ?? this.starter;
  }

  get isOpening() {
    return !this.state.turn && this.state.legal.includes("roll");
  }

  get isAtEnd() {
    return this.sheet.game === this.sheet.games.length && this.index === this.sheet.entries.length;
  }

  get hasRoll() {
    return this.dice.length === this.sheet.heading.rules.dice;
  }

  get canUndo() {
    return this.#undoing.length > 0;
  }

  /** Return the place of every misfit, in the order of play. */
  get misfits() {
    return this.sheet.games.flatMap(({ misfits }, at) => misfits.map((index) => ({ game: at + 1, index })));
  }

  /** Return the first misfit after this place, if there is one. */
  get nextMisfit() {
    const here = this.sheet.game;
    return this.misfits.find(({ game, index }) => game > here || (game === here && index > this.index));
  }

  /**
   * Go to an entry of a game. Without either, go to the end.
   * @param {number} [game]
   * @param {number} [index]
   */
  async goTo(game = this.sheet.games.length, index = Infinity) {
    if (game !== this.sheet.game) await this.#load(game);
    this.#select(index);
  }

  /**
   * Fetch the sheet again, and go to its end if it has been changed elsewhere.
   * @returns {Promise<boolean>} whether it had
   */
  async refresh() {
    /** @type {TranscriptionResponse} */
    const latest = await requestJson(this.#path);
    if (latest.revision === this.sheet.revision) return false;
    [this.sheet, this.#undoing] = [latest, []];
    this.#select(Infinity);
    return true;
  }

  /**
   * Enter one more die.
   * @param {number} face
   */
  addDie(face) {
    this.setDice(withDie(this.dice, face, this.sheet.heading.rules.dice));
  }

  /**
   * Set the dice entered so far, and ask for their plays once they are a whole roll.
   * @param {number[]} dice
   * @param {number} [delay] before asking, in milliseconds
   */
  setDice(dice, delay = 0) {
    clearTimeout(this.#timer);
    [this.dice, this.ranking, this.#rank] = [dice, null, null];
    if (!this.hasRoll) return;
    const { sheet, index, side, entry } = this;
    const isRecorded = entry?.side === side && [...entry.dice].sort().join() === [...dice].sort().join();
    /** @type {Promise<void> | undefined} */
    let asked;
    const ask = async () => {
      const place = { revision: sheet.revision, game: sheet.game, index };
      /** @type {RankingResponse} */
      const ranking = await requestJson(`${this.#path}/plays`, { ...place, side, dice });
      if (this.#rank !== rank) return;
      // Enter on an entry that fits must not replace it with the best play.
      this.chosen = isRecorded && !entry.misfit ? ((entry.fault ? null : ranking.recorded) ?? -1) : 0;
      this.ranking = ranking;
      this.#ranked();
    };
    const rank = () =>
      (asked ??= ask().catch((failure) => {
        asked = undefined;
        throw failure;
      }));
    this.#rank = rank;
    this.#timer = setTimeout(() => rank().catch((failure) => this.#rank === rank && this.#ranked(failure)), delay);
  }

  /** Wait for the plays of the roll, if a whole one has been entered. */
  async awaitRanking() {
    clearTimeout(this.#timer);
    await this.#rank?.();
  }

  /**
   * Save an entry at this place, and go on to the next misfit, or else to the end.
   * @param {Omit<EntryRequest, "side"> & {side?: Side}} entry
   * @param {string} [notation] its play, as it was typed
   */
  async enter(entry, notation) {
    const entries = [{ side: this.side, illegal: this.illegal, ...entry }];
    await this.#edit({ remove: this.entry ? 1 : 0, entries, notation });
    const { game, games, entries: saved } = this.sheet;
    const misfit = this.nextMisfit;
    // A game that lacks its end is typed on, although later ones are there.
    if (this.index + 1 === saved.length && !games[game - 1].over) await this.goTo(game);
    else await this.goTo(misfit?.game, misfit?.index);
  }

  /** Confirm that the entry at this place was made although it is illegal. */
  async keep() {
    if (this.entry) await this.enter({ ...requestOf(this.entry), illegal: true });
  }

  /**
   * Delete entries from this place on.
   * @param {number} count
   */
  async remove(count) {
    await this.#edit({ remove: count, entries: [] });
    this.#select(this.index);
  }

  /** Take back the latest edit, and go to where it was made. */
  async undo() {
    const edit = this.#undoing.at(-1);
    if (!edit) return;
    await this.#send(edit);
    this.#undoing.pop();
    this.#select(edit.index);
  }

  /**
   * Save other rules, names or another length.
   * @param {HeadingRequest} heading
   */
  async changeHeading(heading) {
    const { revision, game } = this.sheet;
    this.sheet = await requestJson(`${this.#path}/heading?game=${game}`, { ...heading, revision }, "PUT");
    this.#select(this.index);
  }

  /**
   * Show another game. If the sheet has been changed elsewhere meanwhile, this page's edits cannot be undone.
   * @param {number} game
   */
  async #load(game) {
    const { revision } = this.sheet;
    this.sheet = await requestJson(`${this.#path}?game=${game}`);
    if (this.sheet.revision !== revision) this.#undoing = [];
  }

  /**
   * Go to an entry of this game, with its dice as if they had just been entered.
   * @param {number} index
   */
  #select(index) {
    this.index = Math.min(index, this.sheet.entries.length);
    this.inserting = this.illegal = false;
    const { entry, state } = this;
    this.starter = entry?.side ?? "white";
    this.setDice(entry?.side === this.side && state.legal.includes("roll") ? entry.dice : [], RANKING_DELAY);
  }

  /**
   * Save an edit at this place, and note how to undo it.
   * @param {Omit<Edit, "game" | "index">} edit
   */
  async #edit(edit) {
    const place = { game: this.sheet.game, index: this.index };
    const removed = this.sheet.entries.slice(this.index, this.index + edit.remove);
    await this.#send({ ...place, ...edit });
    this.#undoing.push({ ...place, remove: edit.entries.length, entries: removed.map(requestOf) });
  }

  /**
   * Save an edit.
   * @param {Edit} edit
   */
  async #send(edit) {
    // A ranking that is still to come would be of the revision before.
    clearTimeout(this.#timer);
    const rank = this.#rank;
    this.#rank = null;
    try {
      this.sheet = await requestJson(`${this.#path}/entries`, { ...edit, revision: this.sheet.revision });
    } catch (failure) {
      this.#rank = rank;
      throw failure;
    }
  }
}

/**
 * Return the request that would make an entry again.
 * @param {TranscriptionResponse["entries"][number]} entry
 */
const requestOf = ({ kind, side, dice, legs, win, illegal }) => ({ kind, side, dice, legs, win, illegal });
