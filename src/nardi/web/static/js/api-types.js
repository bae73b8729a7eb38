// The types of the server's replies and socket messages, copied by hand as far as the scripts use them.

/** @import {Cube} from "./board/cube.js" */
/** @import {Checkers, Layout, Move, Side, Step} from "./board/position.js" */
/** @typedef {string | number | boolean | null} OptionValue */
/** @typedef {Record<string, OptionValue>} Options */
/** @typedef {"oin" | "mars" | "koks"} Win */
/** @typedef {{code: string, error: string, flaw?: string | null, values?: Record<string, string | number>}} Problem */
/**
 * @typedef {{game: string, table: string | null, layout: Layout, dice: number, hitting: boolean, options: Options}}
 *   Rules
 */
/**
 * @typedef {Record<Side, {name: string | null, level: string | null, player: string | null, rating: number | null}>}
 *   Seats
 */
/**
 * @typedef {{delay_seconds: number, seconds_per_point: number, days: number | null, arrival_seconds: number}}
 *   TimeControl
 */
/**
 * @typedef {object} Terms
 * @property {boolean} online
 * @property {boolean} friendly
 * @property {boolean} rated
 * @property {boolean} listed
 * @property {TimeControl | null} clock
 * @property {string | null} room
 * @property {number} stake
 * @property {string | null} tournament
 */
/** @typedef {{winner: Side | null, ending: "won" | "stopped" | "left" | "void"}} Outcome */
/** @typedef {{side: Side, win: Win, points: number}} Resignation */
/**
 * @typedef {object} Result
 * @property {Side | null} winner
 * @property {Win | null} win
 * @property {string} ending
 * @property {number} stake
 * @property {number} points
 * @property {{stake: number, how: string, side: Side | null}[]} rungs
 * @property {string | null} reduced_by
 */
/**
 * @typedef {object} MatchState
 * @property {number} sequence
 * @property {number} game
 * @property {"opening" | "roll" | "play" | "raised" | "beavered" | "resigning" | "game_over" | "match_over"} phase
 * @property {Side | null} turn
 * @property {Checkers} checkers
 * @property {{stake: number, owner: Side | null, offered: number | null, next: number}} cube
 * @property {Record<Side, number>} score
 * @property {boolean} crawford
 * @property {Resignation | null} resignation
 * @property {Result | null} result
 * @property {Outcome | null} outcome
 */
/**
 * @typedef {object} MatchEvent
 * @property {string} kind
 * @property {Side | null} side
 * @property {number[]} dice
 * @property {string | null} value
 * @property {Step[]} steps
 * @property {string} notation
 * @property {number | null} returns_to
 */
/** @typedef {MatchState & MatchEvent} Entry */
/** @typedef {Step & {node: number}} Edge */
/** @typedef {{nodes: {edges: Edge[]}[], plays: number}} PlayGraph */
/**
 * @typedef {{id: string, rules: Rules, length: number | null, seats: Seats, terms: Terms, mine: Side[], timed_out?:
 *   Side | null}} Match
 */
/**
 * @typedef {object} LiveState
 * @property {Side | null} ready
 * @property {Side | null} left
 * @property {Side | null} timed_out
 * @property {Record<Side, number> | null} rating_changes
 * @property {Side | null} rematch_offered_by
 * @property {string | null} rematch
 * @property {Side | null} to_act
 * @property {number[]} dice
 * @property {string[]} actions
 * @property {boolean} thinking
 * @property {boolean} roll_wanted
 * @property {Resignation[]} resignations
 * @property {boolean} race
 * @property {Record<Side, {dice: number[], steps: Step[]} | null>} last_play
 * @property {PlayGraph | null} graph
 * @property {string} commitment
 */
/** @typedef {MatchState & Match & LiveState} View */
/** @typedef {{entries: Entry[], view: View}} History */
/** @typedef {{running: Side | null, delay_ms: number, reserve_ms: Record<Side, number>, left_ms: number}} Clock */
/** @typedef {{connected: Record<Side, boolean>, spectators: number, muted: boolean}} Presence */
/** @typedef {{number: number, side: Side, text: string}} ChatLine */
/**
 * @typedef {History & {refusal: Problem | null, clock: Clock | null, company: Presence | null, chat: ChatLine[] |
 *   null}} Update
 */
/** @typedef {{action: string, sequence: number, value?: string, steps?: Step[], win?: string, side?: Side}} Action */
/** @typedef {{steps: Step[], notation: string, equity: number, probabilities: {win: number}}} Candidate */
/** @typedef {{sequence: number, action: string, plays: Candidate[], cube: Record<string, number> | null}} Hint */
/** @typedef {{name: string, rules: Rules, checkers: Checkers, fixed: string[]}} Preset */
/**
 * @typedef {object} OptionInfo
 * @property {string} name
 * @property {"switch" | "choice" | "number"} kind
 * @property {string[] | null} choices
 * @property {[number, number] | null} range
 * @property {string[]} needs
 * @property {"money" | "match" | null} only
 */
/** @typedef {{tables: Preset[], options: OptionInfo[], levels: string[], longest_match: number}} Catalogue */
/** @typedef {Match & {score: Record<Side, number>, outcome: Outcome | null, updated: string}} Summary */
/** @typedef {{matches: Summary[], more: boolean}} MyGames */

// Offers and players
/**
 * @typedef {object} Offer
 * @property {string} id
 * @property {string} host
 * @property {string | null} host_name
 * @property {number | null} host_rating
 * @property {string | null} invited
 * @property {Rules} rules
 * @property {number | null} length
 * @property {Terms} terms
 * @property {number} escrow
 * @property {boolean} in_lobby
 * @property {string | null} match
 */
/** @typedef {Offer & {url: string | null, qr: string | null}} Invitation */
/** @typedef {{name: string, stake: number, opens_at: number}} CoinRoom */
/** @typedef {{offers: Offer[], tables: Summary[], tournaments: TournamentHeading[], rooms: CoinRoom[]}} Lobby */
/** @typedef {{id: string, name: string | null, account: boolean, winnings: number}} Person */
/** @typedef {{match: string, opponent: string | null, game: string}} Turn */
/** @typedef {Person & {coins: number, in_escrow: number, turns: Turn[], offers: Offer[], invitations: Offer[]}} Me */
/** @typedef {{game: string, rating: number, wins: number, losses: number}} Rating */
/**
 * @typedef {Person & {since: string, ratings: Rating[], public_ratings: Rating[], trophies: TournamentHeading[]}}
 *   Profile
 */

// Tournaments
/**
 * @typedef {{id: string, title: string, status: string, system: string, game: string, club_night: boolean, entered:
 *   number, updated: string}} TournamentHeading
 */
/**
 * @typedef {{number: number, player: string | null, name: string | null, seed: number | null, withdrawn: boolean}}
 *   Entrant
 */
/** @typedef {number | "bye" | "pending"} Slot */
/**
 * @typedef {object} Pairing
 * @property {string} key
 * @property {string} bracket
 * @property {number} round
 * @property {number} length
 * @property {Slot} first
 * @property {Slot} second
 * @property {Slot} winner
 * @property {string | null} match
 * @property {[number, number] | null} live_score
 * @property {{winner: number | null, score: [number, number] | null, how: string} | null} result
 */
/**
 * @typedef {{rank: number, placed: boolean, entrant: number, wins: number, losses: number, points_for: number,
 *   points_against: number}} Placing
 */
/**
 * @typedef {object} TournamentDetails
 * @property {string} director
 * @property {string | null} director_name
 * @property {Rules} rules
 * @property {number[]} lengths
 * @property {number | null} final_length
 * @property {number | null} consolation_length
 * @property {string} seeding
 * @property {boolean} rated
 * @property {TimeControl | null} clock
 * @property {Entrant[]} entrants
 * @property {Pairing[]} pairings
 * @property {Placing[]} standings
 * @property {number | null} champion
 * @property {number | null} consolation_winner
 */
/** @typedef {TournamentHeading & TournamentDetails} Tournament */

// Analysis, reviews and puzzles
/** @typedef {"play" | "raise" | "answer" | "answer_beaver"} Ask */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} ErrorSize */
/** @typedef {Step[] | string} Made A play, or a cube action. */
/**
 * @typedef {object} Query
 * @property {string} [rules]
 * @property {Options} [options]
 * @property {string} [position]
 * @property {number[]} [dice]
 * @property {{value: number, owner: string}} [cube]
 * @property {{length: number, score: number[], crawford: boolean}} [match]
 * @property {string} [started]
 */
/** @typedef {{query: Query, turn: Side}} PositionRequest */
/**
 * @typedef {object} Spot
 * @property {Query} query
 * @property {Ask | null} ask
 * @property {Rules} rules
 * @property {Side} turn
 * @property {Checkers} checkers
 * @property {number[]} dice
 * @property {number} stake
 * @property {number} next_stake
 * @property {Side | null} owner
 * @property {number | null} length
 * @property {Record<Side, number>} score
 * @property {boolean} crawford
 */
/** @typedef {Spot & {graph: PlayGraph | null, xgid: string | null, gnu_id: string | null}} Position */
/** @typedef {{win: number, win_mars: number, win_koks: number, lose_mars: number, lose_koks: number}} Probabilities */
/**
 * @typedef {{action: string | null, steps: Step[], notation: string, equity: number, match_chance: number | null,
 *   probabilities: Probabilities, depth: number | null}} Choice
 */
/**
 * @typedef {object} Verdict
 * @property {Spot} spot
 * @property {string} level
 * @property {Choice[]} choices
 * @property {number | null} made
 * @property {number} loss
 * @property {ErrorSize | null} size
 * @property {boolean} counted
 * @property {{name: string, equity: number, match_chance: number | null}[]} cube
 * @property {{code: string, values: Record<string, number>}[]} reasons
 */
/** @typedef {{mean: number, interval: number}} Estimate */
/** @typedef {{dice: number[], chance: number, notation: string, equity: number, probabilities: Probabilities}} Roll */
/** @typedef {{decisions: number, loss: number, pr: number}} Tally */
/**
 * @typedef {{overall: Tally, checkers: Tally, cube: Tally, errors: Record<ErrorSize, number>, luck: number}} Figures
 */
/**
 * @typedef {object} ReviewHeading
 * @property {Record<Side, string>} names
 * @property {Record<Side, string | null>} levels
 * @property {Rules} rules
 * @property {boolean} rules_named
 * @property {boolean} rules_assumed
 * @property {number | null} length
 * @property {Record<Side, number>} points
 * @property {Record<string, string>} tags
 * @property {{code: string, game: number, move: number, line: number, side: Side | null}[]} notes
 * @property {number} games
 * @property {number} decisions
 */
/**
 * @typedef {object} Review
 * @property {string} id
 * @property {string | null} match_id
 * @property {ReviewHeading} heading
 * @property {string | null} played
 * @property {Side | null} mine
 * @property {"waiting" | "running" | "done" | "failed"} status
 * @property {number} games_done
 * @property {number} decisions_done
 * @property {Record<Side, Figures>} figures
 */
/** @typedef {{move: number, side: Side, luck: number, whites_chance: number, verdict: Verdict}} ReviewedMove */
/** @typedef {{id: string, played: string | null, tally: Tally, trend: number}} RatedMatch */
/**
 * @typedef {{games: string[], game: string | null, figures: Figures, matches: RatedMatch[], kinds: {kind: string,
 *   tally: Tally}[], waiting: number, unreviewed: string[]}} Progress
 */
/**
 * @typedef {{puzzle: {key: string, position: Position} | null, due: number, total: number, next_due: string | null}}
 *   Puzzles
 */

// Dice
/** @typedef {{commitment: string, seed: string, last_roll: number}} ReplacedSeed */
/** @typedef {{game: number, commitment: string, seed: string, replaced: ReplacedSeed[]}} Proof */
/** @typedef {{name: string, seen: number, expected: number}} RollCount */
/**
 * @typedef {{rolls: number, faces: RollCount[], pairs: RollCount[], doubles: RollCount, faces_chance: number | null,
 *   pairs_chance: number | null}} Luck
 */

// Lessons. The server puts these into the page, not into a reply.
/** @typedef {{checkers: Checkers, cube: Cube | null}} LessonPosition */
/** @typedef {LessonPosition & {caption: string, side: Side | null, dice: number[], steps: Step[]}} CaptionedTurn */
/**
 * @typedef {object} ExerciseBase
 * @property {string} name
 * @property {string} ask What is taught, and on a second line what to do. New words are in [brackets].
 * @property {string} right
 * @property {string} wrong
 * @property {string} game
 * @property {Layout} layout
 * @property {number[]} lit
 * @property {Move[]} arrows
 * @property {LessonPosition} before
 */
/** @typedef {ExerciseBase & {kind: "tap", answers: number[], die: number | null, becomes: Checkers}} TapExercise */
/**
 * @typedef {ExerciseBase & {kind: "move", dice: number[], graph: PlayGraph, answers: Checkers[], steps: Step[],
 *   notation: string, mistakes: {checkers: Checkers, text: string}[]}} MoveExercise
 */
/**
 * @typedef {ExerciseBase & {kind: "choice", choices: {value: string | number, label: string}[], answer: string |
 *   number, opening: number[] | null, after: LessonPosition}} ChoiceExercise
 */
/** @typedef {TapExercise | MoveExercise | ChoiceExercise} Exercise */

export {};
