import { BlockList, isIP } from "node:net";
import {
  type ApprovalRequest,
  DECLINED_ADVICE,
  formatAllowFlags,
  formatCannotAsk,
  type RequestApproval,
} from "./approval.ts";
import { findRule, getRuleValues, matchesWildcard, type Restrictions } from "./rules.ts";

/** The call that causes a connection. */
export type NetworkCaller = Pick<ApprovalRequest, "callId" | "tool">;

/** Resolves to the reason why `caller` may not connect to `host`, or to undefined if it may. */
export type NetworkCheck = (host: string, caller: NetworkCaller, signal: AbortSignal) => Promise<string | undefined>;

export interface NetworkCheckOptions {
  getRules(): readonly string[];
  restrictions?: Restrictions;
  ask?: RequestApproval;
}

/** Returns `host` in lower-case ASCII without brackets or a trailing dot, or undefined if it is not a host name or address. */
function normalizeHost(host: string): string | undefined {
  const url = URL.parse(`http://${isIP(host) === 6 ? `[${host}]` : host}`);
  return url?.href === `http://${url?.hostname}/` ? url.hostname.replace(/^\[|\]$|\.$/g, "") : undefined;
}

function isLoopback(host: string): boolean {
  if (!isIP(host)) return host === "localhost";
  const addresses = new BlockList();
  addresses.addSubnet("127.0.0.0", 8);
  addresses.addAddress("::1", "ipv6");
  return addresses.check(host, isIP(host) === 6 ? "ipv6" : "ipv4");
}

/** Allows loopback and `net:` rules, and asks about any other host. An approval holds for the run, a refusal for the call. */
export function createNetworkCheck({ getRules, restrictions, ask }: NetworkCheckOptions): NetworkCheck {
  const answers = new Map<string, { callId: string; isApproved: Promise<boolean> }>();

  return async (rawHost, caller, signal) => {
    const host = normalizeHost(rawHost);
    if (!host) return `${JSON.stringify(rawHost)} is not a host name.`;
    const matchesHost = (pattern: string): boolean => matchesWildcard(normalizeHost(pattern) ?? pattern, host);
    const denyRule = findRule(restrictions?.deny ?? [], "net", matchesHost);
    if (denyRule) return `The deny rule "${denyRule}" matches ${host}. ${DECLINED_ADVICE}`;
    const askRule = findRule(restrictions?.ask ?? [], "net", matchesHost);
    if (!askRule && (isLoopback(host) || getRuleValues(getRules(), "net").some((rule) => normalizeHost(rule) === host)))
      return undefined;
    if (askRule && !ask) return `The ask rule "${askRule}" matches ${host}, and this run cannot ask the user.`;
    const rules = askRule ? [] : [`net:${host}`];
    const reason = askRule ? `the ask rule "${askRule}" matches ${host}` : `no rule allows connecting to ${host}`;
    if (!ask) return `No rule allows connecting to ${host}. ${formatCannotAsk(formatAllowFlags(rules))}`;

    for (let answer = answers.get(host); ; answer = answers.get(host)) {
      if (!answer) {
        const request = {
          ...caller,
          kind: "other" as const,
          args: { host },
          summary: `connect to ${host}`,
          reason,
          rules,
        };
        answer = { callId: caller.callId, isApproved: ask(request, signal).catch(() => false) };
        answers.set(host, answer);
      }
      if (await answer.isApproved) return undefined;
      if (answer.callId === caller.callId) return `The user declined a connection to ${host}. ${DECLINED_ADVICE}`;
      if (answers.get(host) === answer) answers.delete(host);
    }
  };
}
