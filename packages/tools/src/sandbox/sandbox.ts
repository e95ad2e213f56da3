import type { Tool } from "@pilcrow/core";
import type { AccessPolicy } from "../permissions/access-policy.ts";
import type { RequestApproval } from "../permissions/approval.ts";
import type { NetworkCaller, NetworkCheck } from "../permissions/network-check.ts";
import { probeSandbox } from "./landstrip.ts";
import { probeSandboxWithCache } from "./probe-cache.ts";

/** `workspace` applies the access policy, `read-only` leaves only the temp directory writable, and `none` is unconfined. */
export type Confinement = "workspace" | "read-only" | "none";

/** What the permission check grants to one call of a command tool. */
export interface CommandGrant {
  caller?: NetworkCaller;
  confinement: Confinement;
}

export type SandboxStatus = { state: "enforced" | "disabled" } | { state: "unavailable"; reason: string };

export interface SandboxOptions {
  policy: AccessPolicy;
  checkNetwork: NetworkCheck;
  isEnabled: boolean;
  /** Undefined if nobody can be asked for approval. */
  ask?: RequestApproval;
}

/** The sandbox state that the permission checks and the command executor of one run share. */
export class Sandbox {
  readonly policy: AccessPolicy;
  readonly checkNetwork: NetworkCheck;
  readonly ask?: RequestApproval;
  /** By the identity of a call's parsed arguments, which the loop passes first to the check and then to the tool. */
  readonly grants = new WeakMap<object, CommandGrant>();
  /** The tools that apply `grants`. An extension's command tool does not, so it is checked as an unconfined command. */
  readonly confinedTools = new WeakSet<Tool>();
  readonly #isEnabled: boolean;
  #status?: Promise<SandboxStatus>;

  constructor({ policy, checkNetwork, isEnabled, ask }: SandboxOptions) {
    this.policy = policy;
    this.checkNetwork = checkNetwork;
    this.ask = ask;
    this.#isEnabled = isEnabled;
  }

  async selectConfinement(isReadOnly: boolean): Promise<Confinement> {
    if ((await this.getStatus()).state !== "enforced") return "none";
    return isReadOnly ? "read-only" : "workspace";
  }

  /** Returns true if confined programs need the library of preload.c, and this system can neither load nor compile it. */
  async isPreloadLibraryMissing(): Promise<boolean> {
    if (process.platform !== "linux") return false;
    return !(await (await import("./native-files.ts")).ensurePreloadLibrary(this.policy.pilcrowHome));
  }

  /** The first call tests whether a sandbox can start, unless `useCache` is set and an earlier run's test succeeded. */
  getStatus({ useCache = true }: { useCache?: boolean } = {}): Promise<SandboxStatus> {
    this.#status ??= this.#isEnabled
      ? (useCache ? probeSandboxWithCache : probeSandbox)(this.policy.pilcrowHome).then((reason) =>
          reason ? { state: "unavailable", reason } : { state: "enforced" },
        )
      : Promise.resolve({ state: "disabled" });
    return this.#status;
  }
}
