// Measures each command and tool of the built CLI on a large input and on one ten times as large.
// usage: node benchmarks/src/scale.ts [GROUP...], where a group is a key of SUBJECTS
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  type CliFixture,
  createCliFixture,
  type FakeAnswer,
  type Responder,
  respondWithSummary,
  scriptReplies,
  startHttpServer,
} from "@pilcrow/testkit";
import { formatMarkdownTable } from "./markdown.ts";
import { generateSourceText, measureRun, type RunOptions } from "./measure.ts";
import { createAcpClient, createRpcClient } from "./protocol-clients.ts";
import { RARE_TERM, writeTranscript } from "./transcript.ts";

interface Case extends RunOptions {
  args: string[];
  /** The model's replies in order, or a responder if concurrent requests have no fixed order. */
  replies?: FakeAnswer[] | Responder;
}

const createCommandCase = (line: string): Case => ({ args: line.split(" ") });
const createToolCase = (name: string, args: object): Case => ({
  args: ["-p", "Go."],
  replies: [{ calls: [[name, args]] }],
});

const createPromptCase = (replies: Case["replies"], ...flags: string[]): Case => ({
  args: ["-p", "-q", ...flags, "Go."],
  replies,
});

const createArray = <Element>(length: number, createElement: (index: number) => Element): Element[] =>
  Array.from({ length }, (_, index) => createElement(index));

function writeFile(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Writes `count` source files, and returns a reply that reads each. */
function prepareReads(fixture: CliFixture, count: number): FakeAnswer[] {
  return createArray(count, (index) => {
    writeFile(fixture.file(`src/${index}.ts`), generateSourceText(`file${index}`, 300));
    return { calls: [["read", { path: `src/${index}.ts` }]] };
  });
}

interface Subject {
  title: string;
  /** `resources` is disposed after the last case. */
  prepare(
    fixture: CliFixture,
    scale: number,
    resources: AsyncDisposableStack,
  ): Record<string, Case> | Promise<Record<string, Case>>;
}

const SUBJECTS: Record<string, Subject> = {
  store: {
    title: "A session of 100 MB, and of 1 GB",
    prepare(fixture, scale) {
      writeTranscript(fixture.file("long.jsonl"), scale * 100e6);
      const lines = [
        "sessions import --here long.jsonl",
        "sessions list",
        `sessions search ${RARE_TERM}`,
        "sessions search --regex resolveQuorum\\w+",
        "sessions search Quorum",
        "sessions search --regex Q.orum",
        "sessions search --regex [Q][u][o][r]",
        "sessions show",
        "sessions export",
        "sessions export --format html",
        "context --request 1000",
        "stats",
        "doctor",
        "-c -p Go.",
        "-c -p Again.",
      ];
      return Object.fromEntries(lines.map((line) => [line, createCommandCase(line)]));
    },
  },
  repository: {
    title: "A git repository of 10,000 files, and of 100,000",
    prepare(fixture, scale) {
      for (let file = 0; file < scale * 10_000; file++)
        writeFile(fixture.file(`src/${file % 1000}/${file}.ts`), generateSourceText(`file${file}`, 200));
      const commit = "git init -q && git add . && git -c user.name=b -c user.email=b@example.com commit -qm all";
      execFileSync("sh", ["-c", commit], { cwd: fixture.work });
      return {
        "a prompt": createCommandCase("-p Go."),
        grep: createToolCase("grep", { pattern: "file9999_1 " }),
        find: createToolCase("find", { pattern: "*.ts" }),
        ls: createToolCase("ls", { path: "src" }),
      };
    },
  },
  file: {
    title: "A file of 20 MB, and of 200 MB",
    prepare(fixture, scale) {
      const text = `${generateSourceText("line", 2000)}\n`;
      const copies = Math.round((scale * 20e6) / text.length);
      writeFileSync(fixture.file("large.ts"), `${text.repeat(copies)}// end\n`);
      return {
        "read its end": createToolCase("read", { path: "large.ts", offset: copies * 100 }),
        edit: createToolCase("edit", { path: "large.ts", edits: [{ oldText: "// end", newText: "// the end" }] }),
        "bash that prints it": createToolCase("bash", { command: "cat large.ts" }),
      };
    },
  },
  chunks: {
    title: "1,000 chunks in `graph`, and 10,000",
    prepare(fixture, scale) {
      writeFileSync(fixture.file("a.ts"), generateSourceText("a", 300));
      const replies = Array.from({ length: scale * 1000 }, (_, chunk): FakeAnswer => {
        const isAction = chunk % 2 === 1;
        const start = isAction ? { type: "act", dependencies: [`c${chunk - 1}`] } : { type: "expl" };
        return {
          calls: [
            ["delimiter", { action: "start", name: `c${chunk}`, ...start }],
            isAction ? ["write", { path: "b.ts", content: `${chunk}` }] : ["read", { path: "a.ts" }],
            ["delimiter", { action: "end", description: isAction ? undefined : `Chunk ${chunk} is read.` }],
          ],
        };
      });
      return {
        "the run": { args: ["-p", "-q", "--context-mode", "graph", "Go."], replies },
        "sessions export --format html": createCommandCase("sessions export --format html"),
      };
    },
  },
  prompts: {
    title: "100 prompts that each change two files, and 1,000",
    prepare(_fixture, scale) {
      const prompts = Array.from({ length: scale * 100 }, (_, index) => `Task ${index}.`);
      const replies = prompts.flatMap((_, index): FakeAnswer[] => [
        {
          calls: [
            ["write", { path: `src/${index}.ts`, content: generateSourceText(`file${index}`, 1000) }],
            index === 0
              ? ["write", { path: "index.ts", content: `${generateSourceText("first", 2000)}\n// end\n` }]
              : [
                  "edit",
                  { path: "index.ts", edits: [{ oldText: "// end", newText: `import "./src/${index}.ts";\n// end` }] },
                ],
          ],
        },
        { text: "Done." },
      ]);
      const lines = ["blame index.ts:1", "diff", "diff --last", "sessions export --format html"];
      return {
        "the run": { args: ["-p", "-q", ...prompts], replies },
        ...Object.fromEntries(lines.map((line) => [line, createCommandCase(line)])),
      };
    },
  },
  rewind: {
    title: "A command that changes 1,000 files, and 10,000",
    prepare(fixture, scale) {
      prepareReads(fixture, scale * 1000);
      return {
        "the run": createToolCase("bash", { command: "for file in src/*; do echo '// end' >> $file; done" }),
        ...Object.fromEntries(
          ["diff", "rewind --yes", "rewind --redo --yes"].map((line) => [line, createCommandCase(line)]),
        ),
      };
    },
  },
  interfaces: {
    title: "30 prompts that each read a file, and 300",
    prepare(fixture, scale) {
      const prompts = createArray(scale * 30, (index) => `Task ${index}.`);
      const replies = prepareReads(fixture, prompts.length).flatMap((read) => [read, { text: "Done." }]);
      return {
        headless: { args: ["-p", "-q", ...prompts], replies },
        SDK: { script: join(import.meta.dirname, "fixtures/sdk-client.mjs"), args: prompts, replies },
        RPC: { args: ["--mode", "rpc"], client: createRpcClient(prompts), replies },
        ACP: { args: ["acp"], client: createAcpClient(prompts, fixture.work), replies },
      };
    },
  },
  subagents: {
    title: "20 sub-agents that each read a file, four at a time, and 200",
    prepare(fixture, scale) {
      const reads = prepareReads(fixture, scale * 20);
      const createCase = (context: string): Case => {
        const respondToParent = scriptReplies(
          createArray(reads.length / 4, (batch) => ({
            calls: createArray(4, (index) => ["subagent", { context, prompt: `Subtask ${batch * 4 + index}.` }]),
          })),
        );
        return createPromptCase((request) => {
          const read = reads[Number(/You are .*sub-agent.*Subtask (\d+)/s.exec(request.fresh)?.[1])];
          if (read) return read;
          return request.purpose === "subagent" ? { text: "It exports constants." } : respondToParent(request);
        });
      };
      return { fresh: createCase("fresh"), forked: createCase("fork"), "/agents": createCommandCase("-c -p /agents") };
    },
  },
  hooks: {
    title: "30 reads with a hook before and after each, and 300",
    prepare(fixture, scale) {
      const groups = [{ hooks: [{ command: "true" }] }];
      const settings = { hooks: { PreToolUse: groups, PostToolUse: groups } };
      writeFile(fixture.file(".pilcrow/settings.json"), JSON.stringify(settings));
      const reads = prepareReads(fixture, scale * 30);
      return { "without the hooks": createPromptCase(reads), "with them": createPromptCase(reads, "--approve") };
    },
  },
  fetch: {
    title: "A page of 400 KB, and of 4 MB",
    async prepare(_fixture, scale, resources) {
      const sentence = "The function returns the <code>value</code> of each key, or else its default. ";
      const createPage = (open: string, createElement: (index: number) => string, close: string): string => {
        const elements = createArray(Math.round((scale * 400e3) / createElement(1000).length), createElement);
        return `<html><title>Reference</title><body><main>${open}${elements.join("")}${close}</main></body></html>`;
      };
      const pages: Record<string, string> = {
        article: createPage(
          "",
          (index) =>
            `<h2>Part ${index}</h2><p>${sentence.repeat(4)}<a href="/${index}">More</a></p><pre>get(${index});</pre>`,
          "",
        ),
        table: createPage(
          "<table><tr><th>Name</th><th>Effect</th></tr>",
          (index) => `<tr><td>get${index}</td><td>${sentence}</td></tr>`,
          "</table>",
        ),
        list: createPage("<ol>", (index) => `<li>get${index}: ${sentence}</li>`, "</ol>"),
      };
      const { url } = resources.use(
        await startHttpServer((request, response) =>
          response.setHeader("content-type", "text/html").end(pages[request.url?.slice(1) ?? ""]),
        ),
      );
      return Object.fromEntries(
        Object.keys(pages).map((name) => [name, createToolCase("fetch", { url: `${url}/${name}` })]),
      );
    },
  },
  background: {
    title: "A background process that prints 20 MB, and 200 MB",
    prepare(_fixture, scale) {
      const command = `yes 'GET /api/items 200 in 12 ms' | head -c ${scale * 20e6}; echo; echo ready; sleep 1`;
      const createCase = (pattern?: string): Case =>
        createPromptCase([
          { calls: [["bash", { command, background: true }]] },
          { calls: [["process", { action: "wait", id: 1, pattern }]] },
        ]);
      return { "wait for its exit": createCase(), "wait for its last line": createCase("ready") };
    },
  },
  plans: {
    title: "20 steps of a plan or attempts of a check, and 200",
    prepare(_fixture, scale) {
      const count = scale * 20;
      const plan = createArray(count, (index) => `${index + 1}. Move setting ${index} to the new format.`).join("\n");
      const updates = createArray(count, (step): FakeAnswer => {
        const items = createArray(20, (index) => ({
          text: `Move group ${index}, after step ${step}`,
          status: index < step / scale ? "done" : "pending",
        }));
        return { calls: [["todo", { items }]] };
      });
      const check = `echo >> attempts; seq 1000; [ $(wc -l < attempts) = ${count} ]`;
      return {
        "--plan": createPromptCase([{ text: plan }], "--plan"),
        "/plan accept": { args: ["-c", "-p", "-q", "/plan accept"], replies: updates },
        "--until": createPromptCase([], "--until", check, "--until-attempts", `${count}`),
      };
    },
  },
  mcp: {
    title: "An MCP server with 500 tools, and 5,000",
    prepare(fixture, scale) {
      const server = {
        command: process.execPath,
        args: [join(import.meta.dirname, "fixtures/mcp-server.mjs"), `${scale * 500}`],
      };
      writeFile(join(fixture.home, "mcp.json"), JSON.stringify({ mcpServers: { tables: server } }));
      const calls = createArray(
        20,
        (index): FakeAnswer => ({
          calls: [
            ["mcp_find", { query: `record in table${index}` }],
            ["mcp_call", { tool: `mcp__tables__lookup_${index}`, arguments: { key: "a" } }],
          ],
        }),
      );
      return {
        "the first prompt": createCommandCase("-p Go."),
        "a later prompt": createCommandCase("-p Go."),
        "20 searches and calls": createPromptCase(calls),
        "mcp list": createCommandCase("mcp list"),
      };
    },
  },
  skills: {
    title: "100 skills, and 1,000",
    prepare(fixture, scale) {
      for (let index = 0; index < scale * 100; index++) {
        const frontMatter = `name: skill-${index}\ndescription: Deploys service${index}. Use when asked to release or roll back.`;
        const text = `---\n${frontMatter}\n---\n${generateSourceText(`skill${index}`, 1000)}`;
        writeFile(join(fixture.home, `skills/skill-${index}/SKILL.md`), text);
      }
      const loads = createArray(20, (index): FakeAnswer => ({ calls: [["skill", { name: `skill-${index}` }]] }));
      return { "a prompt": createCommandCase("-p Go."), "20 loads": createPromptCase(loads) };
    },
  },
  migrate: {
    title: "Pi with 50 sessions of 100 KB and 50 skills, and ten times as many",
    prepare(fixture, scale) {
      const directory = join(fixture.home, ".pi/agent");
      writeTranscript(fixture.file("session.jsonl"), 100e3);
      const transcript = readFileSync(fixture.file("session.jsonl"), "utf8");
      for (let index = 0; index < scale * 50; index++) {
        writeFile(
          join(directory, `sessions/project/${index}.jsonl`),
          transcript.replace('"long"', `"session${index}"`),
        );
        writeFile(
          join(directory, `skills/skill-${index}/SKILL.md`),
          `---\ndescription: Deploys service${index}.\n---\nDeploy.`,
        );
      }
      return {
        "migrate --dry-run": createCommandCase("migrate --dry-run"),
        "migrate --yes": createCommandCase("migrate --yes"),
        "the same again": createCommandCase("migrate --yes"),
      };
    },
  },
};

async function measureSubject({ prepare }: Subject, scale: number): Promise<Map<string, string>> {
  let respond: Responder = scriptReplies([]);
  const turn: Responder = (request) => respond(request);
  const side: Responder = (request) => (request.purpose === "subagent" ? turn : respondWithSummary)(request);
  await using fixture = await createCliFixture({ record: false, turn, side });
  await using resources = new AsyncDisposableStack();
  const cells = new Map<string, string>();
  for (const [name, { args, replies = [], ...options }] of Object.entries(await prepare(fixture, scale, resources))) {
    respond = Array.isArray(replies) ? scriptReplies(replies) : replies;
    const { seconds, peakMb } = await measureRun(args, fixture, options);
    cells.set(name, `${seconds.toFixed(seconds < 10 ? 2 : 0)} s, ${Math.round(peakMb)} MB`);
    console.error(`${scale}× ${name}: ${cells.get(name)}`);
  }
  return cells;
}

const selectedKeys = process.argv.slice(2);
for (const [key, subject] of Object.entries(SUBJECTS)) {
  if (selectedKeys.length && !selectedKeys.includes(key)) continue;
  const [small, large] = [await measureSubject(subject, 1), await measureSubject(subject, 10)];
  const rows = [...small].map(([name, cell]) => [name, cell, large.get(name) ?? ""]);
  console.log(`${formatMarkdownTable([subject.title, "1×", "10×"], rows)}\n`);
}
