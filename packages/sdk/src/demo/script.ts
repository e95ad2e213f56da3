// The demo's scripted model. It uses only what its context shows, so it has to look up evicted text.

import { createToolCall, Delimiters, getTextSinceLastReply, hasTool } from "@pilcrow/analysis/replay";
import { getMessageText, type ModelRequest, type Part, type ToolCall } from "@pilcrow/core";
import { LEDGERS } from "./project.ts";

const findChecksum = ({ messages }: ModelRequest) =>
  /checksum: (\d+-\d+)/.exec(messages.map(getMessageText).join("\n"))?.[1];

export function* generateDemoReplies(): Generator<Part[], void, ModelRequest> {
  const delimiters = new Delimiters();
  let request = yield [];

  function* yieldCalls(call: ToolCall, startsChunk = false): Generator<Part[], void, ModelRequest> {
    if (hasTool(request, "new_context") && getTextSinceLastReply(request).includes("[context-reminder]")) {
      const notes = `The build passed. The audit goes on with ${call.args.path ?? "the checksum"}.`;
      request = yield [createToolCall("new_context", { reason: "the window is nearly full", notes })];
    }
    request = yield [...(hasTool(request, "delimiter") ? delimiters.before([call], startsChunk) : []), call];
  }

  const fixed: string[] = [];
  yield* yieldCalls(createToolCall("bash", { command: "./build.sh" }));
  for (const [index, path] of LEDGERS.entries()) {
    yield* yieldCalls(createToolCall("read", { path }), index % 3 === 0);
    const wrong = /^rate = (?!20$).*/m.exec(getTextSinceLastReply(request))?.[0];
    if (!wrong) continue;
    yield* yieldCalls(createToolCall("edit", { path, edits: [{ oldText: wrong, newText: "rate = 20" }] }));
    fixed.push(path);
  }
  if (!findChecksum(request))
    yield* yieldCalls(createToolCall("history", { action: "search_contents", query: "checksum: " }));
  yield [{ type: "text", text: `Fixed ${fixed.join(" and ")}. The checksum was ${findChecksum(request) ?? "lost"}.` }];
}
