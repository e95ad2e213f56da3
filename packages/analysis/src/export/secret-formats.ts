// A prefilter for secretlint, whose rules each scan the whole text and together take longer than the rest of an export.
// The patterns were derived from version 13.1.0 of the preset. Compare them with the rules when it is upgraded.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";

const RULE_ID_PREFIX = "@secretlint/secretlint-rule-";

/** By rule: a pattern that ends in `_`, `.` or `-`, and occurs in every secret that the rule reports. */
const TOKEN_PREFIXES: Record<string, RegExp> = {
  "1password": /ops_/,
  anthropic: /sk-ant-/,
  cloudflare: /cf(?:k|ut|at)_/,
  docker: /dckr_/,
  figma: /figd_/,
  github: /gh[pousr]_|github_pat_/,
  gitlab: /glpat-/,
  grafana: /glc_|glsa_/,
  groq: /gsk_/,
  "hashicorp-vault": /hv[sbr]\./,
  huggingface: /hf_/,
  linear: /lin_api_/,
  notion: /ntn_/,
  npm: /npm_/,
  openai: /sk-(?=proj-|svcacct-|admin-|\w{20}T3BlbkFJ)/,
  sendgrid: /SG\./,
  shopify: /shp(?:pa|ca|at|ss)_/,
  slack: /xox[bpaor]-|xapp-/,
  stripe: /[sr]k_(?:live|test)_/,
  tailscale: /tskey-/,
  vercel: /vc[piark]_/,
};

/** The URL of a Slack webhook, or one with a user and a password. */
const CREDENTIAL_URL = /:\/\/(?:[^:/\s]{1,600}:[^@/\s]{1,1200}@|hooks\.slack\.)/i;
const PRIVATE_KEY = /PRIVATE KEY/;

/** By rule: a pattern that occurs in every text in which the rule reports a secret without one of `TOKEN_PREFIXES`. */
const OTHER_PATTERNS: Record<string, RegExp> = {
  aws: /secret_?access_?key/i,
  basicauth: CREDENTIAL_URL,
  "database-connection-string": CREDENTIAL_URL,
  databricks: /dapi[\dA-Fa-f]{32}/,
  gcp: PRIVATE_KEY,
  privatekey: PRIVATE_KEY,
  slack: CREDENTIAL_URL,
};

/** The preset's rules without `filter-comments`, so that a `secretlint-disable` comment in a file exempts nothing. */
export const SCANNER_RULES = rules
  .map((rule) => ({ id: rule.meta.id, name: rule.meta.id.replace(RULE_ID_PREFIX, ""), rule }))
  .filter(({ name }) => name !== "filter-comments");

const prefixSources = Object.values(TOKEN_PREFIXES).map(({ source }) => source);
/** Starting at the prefix's last character is four times as fast as trying each alternative at every position. */
const PATTERNS = [new RegExp(`[_.-](?<=${prefixSources.join("|")})`), ...new Set(Object.values(OTHER_PATTERNS))];
const hasUnlistedRule = SCANNER_RULES.some(({ name }) => !(name in TOKEN_PREFIXES || name in OTHER_PATTERNS));

/** Returns false if `SCANNER_RULES` report nothing in any string of the JSON text `json`. */
export const mayContainFormattedSecret = (json: string): boolean =>
  hasUnlistedRule || PATTERNS.some((pattern) => pattern.test(json));
