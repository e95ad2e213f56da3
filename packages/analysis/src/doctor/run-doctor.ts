// Checks settings, credentials, the selected model and the store. Only a probe contacts a provider.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { formatCount, type Model, type ModelInfo, PilcrowError, UsageError } from "@pilcrow/core";
import { OpenVikingClient } from "@pilcrow/plugins/openviking";
import {
  createConfiguredStrategies,
  findStrategy,
  findUnknownModelOverrides,
  getBudgetSettings,
  getDefaultModelRef,
  getHomeDirectory,
  openWorkspace,
  type Workspace,
  type WorkspaceOptions,
} from "@pilcrow/session";
import { checkStore, openStore } from "@pilcrow/store";
import {
  checkBudgetSettings,
  createBudgetReport,
  createPlaceholderModel,
  type Finding,
  getWindowSettingName,
  type ModelBudgetReport,
  type SettingName,
} from "./budget-checks.ts";
import { checkRecordedHistory } from "./history-checks.ts";
import { PROBE } from "./prompts.ts";
import { checkSandbox } from "./sandbox-check.ts";

const PROBE_LIMITS = { timeoutMs: 60_000, maxTokens: 64 };

/** A store of this size takes about half a second to read. */
const MAX_FULL_CHECK_BYTES = 50e6;

export interface DoctorOptions extends WorkspaceOptions {
  model?: string;
  contextMode?: string;
  contextBudget?: string;
  /** Sizes to evaluate instead of the configured ones. */
  window?: number;
  reserve?: number;
  /** Sends one small request to the model. */
  probe?: boolean;
  /** Reads every entry, whatever the size of the store. */
  full?: boolean;
}

export interface Diagnosis {
  route?: ModelBudgetReport;
  /** The settings keys for the evaluated `window` and `reserve`. */
  toSet?: string[];
  findings: Finding[];
}

class Checks {
  readonly findings: Finding[] = [];

  addFinding(level: Finding["level"], topic: string, message: string, fix?: string): void {
    this.findings.push({ level, topic, message, fix });
  }

  /** Records a thrown error as a finding, so that the other checks still run. */
  async runCheck<Value>(topic: string, work: () => Value | Promise<Value>): Promise<Value | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof PilcrowError)) throw error;
      this.addFinding("problem", topic, error.message);
      return undefined;
    }
  }
}

export async function runDoctor(options: DoctorOptions = {}): Promise<Diagnosis> {
  const checks = new Checks();
  const home = getHomeDirectory(options.env ?? process.env);
  const workspace = await checks.runCheck("settings", () => checkSettings(checks, options));
  const model = workspace && (await checkModel(checks, workspace, options));
  const sized = options.window
    ? { ...(model ?? createPlaceholderModel(0)), window: options.window, isWindowExplicit: true }
    : model;
  const checked =
    workspace && sized && (await checks.runCheck("settings", () => checkRoute(checks, workspace, sized, options)));
  for (const file of ["auth.json", "sessions.db"].map((getSettingName) => join(home, getSettingName))) {
    const isOpen = process.platform !== "win32" && existsSync(file) && statSync(file).mode & 0o077;
    if (isOpen)
      checks.addFinding("warning", "privacy", `Other users may be able to read ${file}.`, "Give it the mode 600.");
  }
  if (workspace) checks.findings.push(await checkSandbox(workspace));
  await checks.runCheck("store", () => checkStoreIn(checks, home, options.full, checked));
  return { route: checked?.route, toSet: checked?.toSet, findings: checks.findings };
}

async function checkSettings(checks: Checks, options: DoctorOptions): Promise<Workspace> {
  const workspace = openWorkspace({ ...options, warn: (message) => checks.addFinding("warning", "settings", message) });
  for (const message of await findUnknownModelOverrides(workspace)) workspace.warn(message);
  if (workspace.ignoredUntrusted.length) {
    const message = `This project is not trusted, so Pilcrow ignores ${workspace.ignoredUntrusted.join(", ")}.`;
    checks.addFinding("warning", "settings", message, "Use --approve to trust it.");
  }
  const { OPENVIKING_URL: archive, OPENVIKING_API_KEY: key } = workspace.env;
  if (archive?.trim()) await checks.runCheck("settings", () => new OpenVikingClient(archive, key, AbortSignal.abort()));
  const files = workspace.settingsFiles.map(({ file }) => file).filter((file) => existsSync(file));
  checks.addFinding(
    "ok",
    "settings",
    files.length ? `Read ${files.join(" and ")}.` : "There is no settings.json: the defaults hold.",
  );
  return workspace;
}

/** The budget is checked even if the model has no key. */
async function checkModel(
  checks: Checks,
  { models, settings }: Workspace,
  options: DoctorOptions,
): Promise<ModelInfo | undefined> {
  const ref = options.model ?? getDefaultModelRef(settings);
  const info = ref === undefined ? undefined : await checks.runCheck("model", () => models.getInfo(ref));
  if (ref !== undefined && !info) return undefined;
  // Sizes can be computed before any model is configured.
  const isUnset = ref === undefined && !(await models.listProviders()).some(({ source }) => source);
  if (isUnset && options.window && !options.probe) return undefined;
  const model = await checks.runCheck("credentials", () =>
    models.resolve(ref, { thinking: "off", retry: { enabled: false } }),
  );
  if (!model) return info;
  const provider = (await models.listProviders()).find(({ id }) => model.info.ref.startsWith(`${id}/`));
  const source = provider?.source === "env" ? "the environment" : (provider?.source ?? "the provider's own files");
  checks.addFinding(
    "ok",
    "credentials",
    `${provider?.id} is set up in ${source}.${options.probe ? "" : " --probe tries it."}`,
  );
  if (options.probe)
    await checks.runCheck("probe", async () => checks.addFinding("ok", "probe", await probeModel(model)));
  return model.info;
}

async function probeModel(model: Model): Promise<string> {
  const start = performance.now();
  const messages = [{ role: "user" as const, content: [{ type: "text" as const, text: PROBE.user }] }];
  const request = { system: PROBE.system, tools: [], messages, cacheBreakpoints: [], purpose: "probe" };
  const signal = AbortSignal.timeout(PROBE_LIMITS.timeoutMs);
  const { stop, error } = await model.complete({ ...request, maxTokens: PROBE_LIMITS.maxTokens }, signal);
  if (stop === "aborted") throw new UsageError(`${model.info.ref} did not answer within a minute.`);
  if (stop === "error" || stop === "overflow") throw new UsageError(error ?? "The request failed.");
  return `${model.info.ref} answered in ${Math.round(performance.now() - start)} ms.`;
}

interface CheckedModel extends Pick<Diagnosis, "toSet"> {
  route: ModelBudgetReport;
  getSettingName: SettingName;
}

function checkRoute(checks: Checks, workspace: Workspace, info: ModelInfo, options: DoctorOptions): CheckedModel {
  const { settings, env } = workspace;
  const mode = options.contextMode ?? (env.PILCROW_CONTEXT_MODE || undefined);
  const strategy = findStrategy(createConfiguredStrategies(settings), mode, workspace);
  const configured = getBudgetSettings(settings, info.ref, options.contextBudget);
  const sizes = { ...configured, reserveTokens: options.reserve ?? configured.reserveTokens };
  const getSettingName: SettingName = (key) => {
    const isOverridden = settings.compaction?.modelOverrides?.[info.ref]?.[key] !== undefined;
    return `compaction.${isOverridden ? `modelOverrides["${info.ref}"].` : ""}${key} in settings.json`;
  };
  checks.findings.push(...checkBudgetSettings(info, strategy, sizes, getSettingName));
  const toSet = [
    options.window && `${getWindowSettingName(info.ref || "<provider>/<model>", "contextWindow")}: ${options.window}`,
    options.reserve && `${getSettingName("reserveTokens")}: ${options.reserve}`,
  ].filter((line) => typeof line === "string");
  return { route: createBudgetReport(info, strategy, sizes), getSettingName, toSet: toSet.length ? toSet : undefined };
}

function checkStoreIn(checks: Checks, home: string, isFullRequested = false, checked?: CheckedModel): void {
  const file = join(home, "sessions.db");
  if (!existsSync(file)) {
    checks.addFinding("ok", "store", `There is no session yet. They will be kept in ${file}.`);
    return;
  }
  const store = openStore(home);
  try {
    const { size: byteCount } = statSync(file);
    const isFull = isFullRequested || byteCount <= MAX_FULL_CHECK_BYTES;
    const problems = checkStore(store, isFull);
    const fix = "Export the sessions that still open, move the store aside, and import them.";
    for (const problem of problems) checks.addFinding("problem", "store", problem, fix);
    if (problems.length) return;
    const size = `${(byteCount / 1e6).toFixed(1)} MB`;
    const state = isFull ? "is sound" : "is sound at the end of each session (--full reads all of it)";
    checks.addFinding("ok", "store", `${file} ${state}: ${formatCount(store.list().length, "session")}, ${size}.`);
    if (checked) checks.findings.push(...checkRecordedHistory(store, checked.route, checked.getSettingName));
  } finally {
    store.close();
  }
}
