// Converts HTML in a worker thread, because a large or deeply nested page would block the event loop for many seconds.
import { once } from "node:events";
import { parentPort, Worker, workerData } from "node:worker_threads";

const WORKER_TYPE = "pilcrow-markdown";

/** Rejects, and terminates the worker, when `signal` aborts. */
export async function convertHtmlInWorker(html: string, pageUrl: string, signal: AbortSignal): Promise<string> {
  await using worker = new Worker(new URL(import.meta.url), {
    workerData: { type: WORKER_TYPE, html, pageUrl },
    execArgv: [],
  });
  const [markdown] = await once(worker, "message", { signal });
  return markdown;
}

if (workerData?.type === WORKER_TYPE) {
  void import("./markdown.ts").then(({ convertHtmlToMarkdown }) =>
    parentPort?.postMessage(convertHtmlToMarkdown(workerData.html, workerData.pageUrl)),
  );
}
