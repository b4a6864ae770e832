export type Variant = "classic" | "popout";
export type Player = "red" | "black";

/** A drop is its column, counted from 0. Any move may be text, which counts from 1: `"4"`, `"p4"` or `"draw"`. */
export type Move = number | string;

/**
 * Moves, a FEN, a grid or a link as text; an array of moves; a board of 0, 1 and 2, flat or as rows; or an object such as
 * Kaggle's observation or `{ board, turn: "black" }`. `""` and `[]` are the empty board.
 */
export type Position = string | readonly Move[] | ArrayLike<number> | readonly ArrayLike<Move>[] | object;

export interface Question {
  /** `"classic"` unless the position says otherwise. */
  variant?: Variant;
  /** Columns x rows, such as `"8x7"`, for positions that do not show their own. */
  size?: string;
  /** How many discs in a line win: 3 to 6, and 4 by default. */
  connect?: number;
  /** The most milliseconds. */
  movetime?: number;
  /** The most positions to visit. Without `movetime`, the answer is then the same on every machine. */
  nodes?: number;
  /** Rejects the promise with its reason, and ends the search. */
  signal?: AbortSignal;
}

export interface SolveOptions extends Question {
  /** Proves only who wins. */
  weak?: boolean;
}

export interface SearchOptions extends Question {
  /** The most plies to look ahead. A ply is one move of one side. */
  depth?: number;
  heuristic?: "lines" | "threat" | "net";
}

export interface MoveOptions extends SearchOptions {
  /** From 1, which errs as a child does, to 10. Not with `depth` or `heuristic`. */
  level?: number;
  /** Repeats a level's moves. */
  seed?: number;
}

export interface SendOptions {
  /** Rejects the promise with its reason. The game stays as it was when the running search began. */
  signal?: AbortSignal;
  /** Hears each line as it comes. */
  onLine?: (line: string) => void;
}

/** What a position or a move is worth to the side that has the choice. */
export interface Value {
  /** It is `"unknown"` unless it is proved. */
  outcome: "win" | "draw" | "loss" | "unknown";
  /** The moves of both sides until a win or loss ends the game, if that is proved too. */
  plies: number | null;
  /** In classic the score of published test sets, and in PopOut the signed plies. */
  score: number | null;
  /** A heuristic's opinion of an unknown outcome, where 100 is a clear lead. */
  estimate: number | null;
}

export interface Solution extends Value {
  /** A move that achieves the outcome, unless a limit came first. */
  move: Move | null;
}

export interface Hint {
  move: Move;
  value: Value;
  /** One word for programs, such as `"block"` or `"double-threat"`. */
  reason: string;
  /** For people. It names cells, from a1 at the bottom left. */
  sentence: string;
}

export interface PlanPart {
  player: Player;
  /** Such as `"claimeven"` or `"baseinverse"`. */
  rule: string;
  cells: string[];
}

export interface Explanation extends Hint {
  /** It is `move` if none is better. */
  best: Move;
  bestValue: Value;
  /** Play from `move` on in which both sides keep the result, until the rest is plain. It is empty without a proof. */
  line: Move[];
  /** The side and the cell of each threat that decides the position at the end of the line. */
  threats: [Player, string][];
  /** The plan for that position, if it has one. */
  plan: PlanPart[];
}

export interface MoveReview {
  /** Counted from 1. */
  ply: number;
  player: Player;
  move: Move;
  grade: "best" | "good" | "mistake" | "blunder";
  /** If not, the grade rests on an estimate. */
  isProved: boolean;
  best: Move[];
  /** The value of the best moves. */
  before: Value;
  /** The value of the move played. */
  after: Value;
}

/**
 * Questions are answered one at a time. With no limit, classic boards of up to 42 cells (30 for five or six in a row) and
 * PopOut boards of up to 20 are solved exactly, and others get a second.
 */
export interface Engine {
  /** Proves the result for the side to move. With no limit it runs until it has a proof, on any board. */
  solve(position: Position, options?: SolveOptions): Promise<Solution>;
  /** A value for each legal move. */
  analyze(position: Position, options?: SearchOptions): Promise<Map<Move, Value>>;
  /** The best move, or that of a `level`. With `depth` or `heuristic` it is a plain search's, without books or the solver. */
  bestMove(position: Position, options?: MoveOptions): Promise<Move>;
  /** Explains the best move. */
  why(position: Position, options?: Question): Promise<Explanation>;
  /** Explains a move, or else the best one. */
  why(position: Position, move: Move | null | undefined, options?: Question): Promise<Explanation>;
  /** The best move, and why. */
  hint(position: Position, options?: Question): Promise<Hint>;
  /** Grades each move of a game, which may be over. The limits are for each move. */
  review(game: Position, options?: Question): Promise<MoveReview[]>;
  /**
   * Runs commands of the line protocol, and gives all their replies, `error` lines too. They have a worker, a game and
   * options of their own, which the other methods leave alone. `send("stop")` ends a search within about a second.
   */
  send(commands: string, options?: SendOptions): Promise<string[]>;
  /** Ends the workers. What is unanswered, and every later call, rejects. */
  close(): void;
}

export interface EngineOptions {
  /** The solver's table in MiB: 64 by default, and at most 1,024. */
  hash?: number;
  /** Hears how an ambiguous position was read, and of a file that did not load. The default is `console.warn`. */
  onWarning?: (message: string) => void;
  /**
   * Gets the deep book or a network in place of the package, which would read it from `url`. After `null` the search goes
   * on without the file, and the next one asks again.
   */
  load?: (name: string, url: URL) => Promise<ArrayBuffer | Uint8Array | null>;
}

export function createEngine(options?: EngineOptions): Promise<Engine>;

/** Below 0 if `a` is the worse value, and above 0 if it is the better one, as `sort` wants it. */
export function compareValues(a: Value, b: Value): number;

/** The engine's refusal, with its message. An argument of the wrong kind is a `TypeError` or `RangeError` instead. */
export class EngineError extends Error {
  constructor(code: string, message: string);
  /** One of the protocol's, such as `"bad-position"` or `"game-over"`; or `"closed"`, or `"failed"` if a worker did. */
  code: string;
}
