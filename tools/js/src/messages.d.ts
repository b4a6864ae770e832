// What passes between a conversation and its worker, and what differs between Node.js and browsers.

/** One command of the protocol. If it is a search that `isStopped`, it ends at its first line. */
export interface Command {
  text: string;
  isStopped?: boolean;
}

/** The commands that bring a new engine to the state of an old one. */
export interface Checkpoint {
  options: string[];
  game: string;
}

export type Order =
  | { kind: "start"; module: WebAssembly.Module; hears: Platform["hears"] }
  /** `restore` runs first, in silence. With `isStrict`, nothing runs after a command that fails. */
  | { kind: "run"; restore: string[]; commands: Command[]; isStrict: boolean }
  /** The commands that are running, with more of them stopped. */
  | { kind: "stop"; commands: Command[] }
  | { kind: "file"; bytes: Uint8Array | null };

export type Report =
  | { kind: "lines"; lines: string[] }
  /** The search at `index` is about to start. */
  | { kind: "search"; index: number; checkpoint: Checkpoint }
  /** It gets one `file` in answer. */
  | { kind: "need"; name: string; patience: number | null }
  | { kind: "damaged"; name: string }
  | { kind: "done"; checkpoint: Checkpoint }
  | { kind: "failed"; text: string };

export interface Thread {
  post(order: Order): void;
  /** Whether it keeps the process alive. */
  hold(isBusy: boolean): void;
  end(): void;
}

export interface Platform {
  read(url: URL): Promise<Uint8Array<ArrayBuffer>>;
  spawn(onReport: (report: Report) => void): Thread;
  /** How a worker reads its messages in the middle of a search, if it can. */
  hears: "polling" | "suspending" | null;
}
