import {
  createOutputSpooler,
  type Draft,
  type LoopContext,
  MAX_STORED_BYTES,
  renderTerminalOutput,
  truncateForContext,
} from "@pilcrow/core";
import type { SessionLog } from "@pilcrow/store";
import {
  abbreviateCommand,
  type BackgroundProcess,
  getProcessKey,
  PROCESS_KEY_PREFIX,
  type ProcessTable,
} from "@pilcrow/tools";

/** The size of the excerpt of a process whose output is recovered after a crash. */
const RECOVERED_EXCERPT_BYTES = 2048;

/** Stores the output of a session's background processes, and tells the model when one ends. */
export class ProcessRecorder {
  readonly #table: ProcessTable;
  readonly #loop: LoopContext;
  readonly #log?: SessionLog;
  /** The processes that have ended since the last step boundary. */
  readonly #endedProcesses: BackgroundProcess[] = [];
  readonly #spoolers = new Map<string, { end(): void }>();

  /** Output is spooled only if there is a `log`. A sub-agent has none, since it is never resumed. */
  constructor(table: ProcessTable, loop: LoopContext, log?: SessionLog) {
    this.#table = table;
    this.#loop = loop;
    this.#log = log;
    table.subscribe((process) => {
      if (process.endDescription) this.#endedProcesses.push(process);
      else if (log) this.#spoolOutput(process);
    });
  }

  /** Appends a notice for each process that was running when an earlier run of this session was killed. */
  recordInterruptedProcesses(): void {
    for (const [key, command] of Object.entries(this.#loop.journal.view.marks)) {
      if (!key.startsWith(PROCESS_KEY_PREFIX) || command === undefined) continue;
      const heading = `[Process ${key.slice(PROCESS_KEY_PREFIX.length)} (${command}) ended when Pilcrow stopped.]`;
      const text = `${heading}\n${renderTerminalOutput(this.#loop.journal.log.spooled(key))}`.trimEnd();
      this.#finishRecord(key, (id) => [
        { type: "notice", kind: "process", ...truncateForContext(this.#loop, id, text, RECOVERED_EXCERPT_BYTES) },
      ]);
    }
  }

  /** Appends a notice for each process that has ended, unless a result has reported that. Call it between steps. */
  recordEndedProcesses(): void {
    for (const process of this.#endedProcesses.splice(0))
      this.#finishRecord(getProcessKey(process.id), (id) =>
        process.isEndReported ? [] : [this.#createNotice(process, id)],
      );
  }

  async stopProcesses(): Promise<void> {
    await Promise.all(this.#table.listRunning().map((process) => process.stop()));
  }

  /** Spools the output periodically, so that it survives a crash. */
  #spoolOutput(process: BackgroundProcess): void {
    const spooler = createOutputSpooler({ ...this.#loop, emit() {} }, getProcessKey(process.id));
    let spooledLength = 0;
    process.subscribeToOutput((text) => {
      spooledLength += text.length;
      if (spooledLength <= MAX_STORED_BYTES) spooler.add(text);
    });
    this.#spoolers.set(getProcessKey(process.id), spooler);
  }

  /** The notice shows the last lines, and stores all the output that the model has not read. */
  #createNotice(process: BackgroundProcess, id: number): Draft<"notice"> {
    const { lastLines } = process;
    const unreadOutput = process.peekUnreadOutput();
    const heading = `Process ${process.id} (${abbreviateCommand(process.command)}) ${process.endDescription}.`;
    const fields = truncateForContext(this.#loop, id, `[${heading}]\n${unreadOutput}`, 0);
    const whole = fields.whole ?? fields.text;
    const isExcerpt = unreadOutput.trimEnd().length > lastLines.length;
    const lines = [`[${heading}${lastLines ? " Its last lines:" : ""}]`, lastLines, process.takeDenials(lastLines)];
    const text = this.#loop.redact(lines.filter(Boolean).join("\n")).toWellFormed();
    return { type: "notice", kind: "process", text, ...(isExcerpt && { whole, wholeBytes: Buffer.byteLength(whole) }) };
  }

  #finishRecord(key: string, createNotices: (id: number) => Draft<"notice">[]): void {
    this.#loop.journal.append((id) => [...createNotices(id), { type: "mark", key }]);
    this.#spoolers.get(key)?.end();
    this.#spoolers.delete(key);
    this.#log?.discardSpooled(key);
  }
}
