// Downloads one URL as text, within size, time and redirect limits.
import { MIMEType } from "node:util";
import { getErrorMessage, oneLine, PilcrowError } from "@pilcrow/core";
import { type Fetch, getRootCause } from "@pilcrow/providers";
import sniffEncoding from "html-encoding-sniffer";

const MAX_BODY_BYTES = 5 * 1024 * 1024;
const TIMEOUT_SECONDS = 30;
const MAX_REDIRECT_COUNT = 10;
const TEXT_MIME_TYPE = /^text\/|[/+](?:json|xml|javascript|x-ndjson|yaml|x-yaml|toml)$/;
const HTML_MIME_TYPE = /^(?:text\/html|application\/xhtml\+xml)$/;
const ACCEPT = "text/markdown, text/html;q=0.9, text/plain;q=0.8, */*;q=0.5";

export interface DownloadOptions {
  fetch: Fetch;
  /** Throws if `url` may not be requested. It is called for the first URL and for each redirect. */
  checkUrl(url: URL): Promise<void>;
  signal: AbortSignal;
}

function parseHttpUrl(text: string, base?: URL): URL {
  const url = URL.parse(text, base);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new PilcrowError(`"${oneLine(text, 200)}" is not an http or https URL.`);
}

async function readBody(response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  for await (const chunk of response.body ?? []) {
    byteCount += chunk.length;
    if (byteCount > MAX_BODY_BYTES)
      throw new PilcrowError(`The response exceeds the limit of ${MAX_BODY_BYTES / 2 ** 20} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readText(response: Response, url: URL, signal: AbortSignal): Promise<string> {
  const { essence, params } = new MIMEType(response.headers.get("content-type")?.split(",")[0] || "text/plain");
  if (!TEXT_MIME_TYPE.test(essence)) throw new PilcrowError(`${url} is ${essence}, not text. Download it with bash.`);
  const body = await readBody(response);
  const transportLayerEncodingLabel = params.get("charset") ?? undefined;
  const encoding = sniffEncoding(body, { transportLayerEncodingLabel, defaultEncoding: "UTF-8" });
  const text = new TextDecoder(encoding).decode(body);
  const content = HTML_MIME_TYPE.test(essence)
    ? await (await import("./markdown-worker.ts")).convertHtmlInWorker(text, url.href, signal)
    : text;
  if (!response.ok) throw new PilcrowError(`${url} returned HTTP ${response.status}: ${oneLine(content, 500)}`);
  return content;
}

/** Returns the final URL, and its content with HTML converted to Markdown. */
export async function downloadText(
  urlText: string,
  { fetch, checkUrl, signal }: DownloadOptions,
): Promise<{ url: URL; text: string }> {
  let url = parseHttpUrl(urlText.trim());
  for (let redirectCount = 0; redirectCount <= MAX_REDIRECT_COUNT; redirectCount++) {
    await checkUrl(url);
    const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    const finished = new AbortController();
    try {
      const init = {
        redirect: "manual",
        headers: { accept: ACCEPT },
        signal: AbortSignal.any([signal, timeout, finished.signal]),
      } as const;
      const response = await fetch(url, init);
      const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
      if (!location) return { url, text: await readText(response, url, init.signal) };
      url = parseHttpUrl(location, url);
    } catch (error) {
      if (error instanceof PilcrowError) throw error;
      const cause = timeout.aborted
        ? `it was not downloaded and converted within ${TIMEOUT_SECONDS} s`
        : getErrorMessage(getRootCause(error));
      throw new PilcrowError(`Cannot fetch ${url}: ${cause}.`);
    } finally {
      finished.abort();
    }
  }
  throw new PilcrowError(`${urlText} redirects more than ${MAX_REDIRECT_COUNT} times.`);
}
