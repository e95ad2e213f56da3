/** The lock on a session's log: it runs one job at a time, and runs short tasks between the steps of that job. */
export class Scheduler {
  #lastJob: Promise<unknown> = Promise.resolve();
  #pendingJobCount = 0;
  #currentJob?: AbortController;
  #closeReason?: Error;
  #tasks: ((signal: AbortSignal) => Promise<void>)[] = [];

  get busy(): boolean {
    return this.#pendingJobCount > 0;
  }

  /** Runs `job` after all earlier ones. */
  run<Result>(job: (signal: AbortSignal) => Result | Promise<Result>): Promise<Result> {
    this.#pendingJobCount++;
    const result = this.#lastJob.then(async () => {
      this.#currentJob = new AbortController();
      try {
        if (this.#closeReason) throw this.#closeReason;
        return await job(this.#currentJob.signal);
      } finally {
        this.#currentJob = new AbortController();
        if (this.#closeReason) this.#currentJob.abort(this.#closeReason);
        // A task may be enqueued after `runTasks` has emptied the queue and before it resolves.
        while (this.#tasks.length) await this.runTasks(this.#currentJob.signal);
        this.#currentJob = undefined;
        this.#pendingJobCount--;
      }
    });
    this.#lastJob = result.catch(() => {});
    return result;
  }

  /** Runs `task` when the running job next calls `runTasks` or ends, or at once if there is none. */
  enqueueTask<Result>(task: (signal: AbortSignal) => Result | Promise<Result>): Promise<Result> {
    if (!this.#currentJob) return this.run(task);
    return new Promise((resolve, reject) => {
      this.#tasks.push((signal) => (async () => task(signal))().then(resolve, reject));
    });
  }

  async runTasks(signal: AbortSignal): Promise<void> {
    for (let task = this.#tasks.shift(); task; task = this.#tasks.shift()) await task(signal);
  }

  abort(reason: Error): void {
    this.#currentJob?.abort(reason);
  }

  /** Aborts the running job and rejects all others. Resolves when the running job has ended. */
  async close(reason: Error): Promise<void> {
    this.#closeReason = reason;
    this.abort(reason);
    await this.#lastJob;
  }
}
