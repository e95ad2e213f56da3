import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { SCANNER_RULES } from "../src/export/secret-formats.ts";
import { createSecretPrefilter, findSecrets } from "../src/export/secret-scanner.ts";

const KEY_VARIABLES = new Set(["MODEL_CREDENTIAL"]);
const mayContainSecret = createSecretPrefilter(KEY_VARIABLES);

const createBody = (length: number, alphabet = "Zx9Qw3Er7Ty1Ui5Op2As6Df0Gh4Jk8LmNbVc"): string =>
  alphabet.repeat(length).slice(0, length);
const createHex = (length: number): string => createBody(length, "9f3a7c1e5b20d846");
const createTokens = (prefixes: string, body: string): string[] => prefixes.split(" ").map((prefix) => prefix + body);

/** By rule: a secret of each of its formats. The `gcp` rule reads only .json and .p12 files. */
const SAMPLES: Record<string, string[]> = {
  "1password": [`ops_${btoa(JSON.stringify({ email: createBody(91) }))}`],
  anthropic: [`sk-ant-api03-${createBody(93)}AA`],
  aws: createTokens('SecretAccessKey\n=>\n" aws_secret_access_key\u00a0=\t', createBody(40)),
  basicauth: createTokens("http https ftp ftps", `://deploy:${createBody(12)}@host.test`),
  cloudflare: createTokens("cfk_ cfut_ cfat_", createBody(40) + createHex(8)),
  "database-connection-string": createTokens(
    "mongodb MongoDB+srv jdbc:mysql mysqlx postgres POSTGRESQL",
    `://de"ploy:${createBody(12)}\\é:@host.invalid/db`,
  ),
  databricks: [`dapi${createHex(32)}`],
  docker: [`dckr_pat_${createBody(27)}`],
  figma: [`figd_${createBody(40)}`],
  gcp: [],
  github: [
    ...createTokens("ghp_ gho_ ghu_ ghs_ ghr_", createBody(36)),
    `github_pat_${createBody(82)}`,
    `ghs_12_${createBody(20)}.${createBody(20)}.${createBody(20)}`,
  ],
  gitlab: [`glpat-${createBody(20)}`],
  grafana: [`glc_${createBody(32)}`, `glsa_${createBody(32)}_${createHex(8)}`],
  groq: [`gsk_${createBody(52)}`],
  "hashicorp-vault": [...createTokens("hvs. hvr.", createBody(90)), `hvb.${createBody(138)}`],
  huggingface: [`hf_${createBody(34, "ZxQwErTyUiOp")}`],
  linear: [`lin_api_${createBody(32)}`],
  notion: [`ntn_12345678901${createBody(35)}`],
  npm: [`npm_${createBody(36)}`],
  openai: [
    ...createTokens("sk-proj- sk-svcacct- sk-admin-", `${createBody(58)}T3BlbkFJ${createBody(58)}`),
    `sk-${createBody(20)}T3BlbkFJ${createBody(20)}`,
  ],
  privatekey: [`-----BEGIN RSA PRIVATE KEY-----\nMI${createBody(200)}\n-----END RSA PRIVATE KEY-----`],
  sendgrid: [`SG.${createBody(22)}.${createBody(43)}`],
  shopify: createTokens("shppa_ shpca_ shpat_ shpss_", createBody(32)),
  slack: [
    ...createTokens("xoxb- xoxp- xapp- xoxa- xoxo- xoxr-", `1234567890-${createBody(24)}`),
    `https://HOOKS.slack.com/services/T0A1/B0C2/${createBody(24)}`,
  ],
  stripe: createTokens("sk_live_ sk_test_ rk_live_ rk_test_", createBody(24)),
  tailscale: [`tskey-auth-${createBody(12)}-${createBody(32)}`],
  vercel: createTokens("vcp_ vci_ vca_ vcr_ vck_", createBody(24)),
};

it("has samples for every rule of the preset version that the prefilter was derived from", () => {
  const manifest = new URL(
    "../node_modules/@secretlint/secretlint-rule-preset-recommend/package.json",
    import.meta.url,
  );
  expect(JSON.parse(readFileSync(manifest, "utf8")).version).toBe("13.1.0");
  expect(SCANNER_RULES.map(({ name }) => name).sort()).toEqual(Object.keys(SAMPLES));
});

it.each(Object.values(SAMPLES).flat())("finds %j, which passes the prefilter", async (sample) => {
  const text = `first line\n${sample}\n`;
  expect((await findSecrets([text], KEY_VARIABLES)).size).toBeGreaterThan(0);
  expect(mayContainSecret(JSON.stringify({ text }))).toBe(true);
});

it("finds a secret after a secretlint-disable comment", async () => {
  const token = `ghp_${createBody(36)}`;
  expect([...(await findSecrets(["// secretlint-disable\n", token], KEY_VARIABLES))]).toEqual([token]);
});

it("has a prefilter that passes every assignment of a secret", async () => {
  const quote = fc.constantFrom("", '"', "'", '\\"', "\\");
  const padding = fc.constantFrom("", " ", "\t ", "\t".repeat(40));
  const assignment = fc.tuple(
    fc.constantFrom("model_credential", "apiKey", "DB_PASSWORD", "Authorization", "x_secret_key", "accessKey", "TOKEN"),
    quote,
    fc.constantFrom("", "]"),
    padding,
    fc.constantFrom(":", "="),
    padding,
    fc.oneof(quote, fc.constant("`")),
    fc.constantFrom("", "Bearer "),
    fc.constantFrom("t1234567", `+${createBody(20)}`, `a/~.=-${createBody(20)}`),
  );
  let foundCount = 0;
  const property = fc.asyncProperty(assignment, async (parts) => {
    const text = parts.join("");
    if ((await findSecrets([text], KEY_VARIABLES)).size === 0) return;
    foundCount++;
    expect(mayContainSecret(JSON.stringify({ text }))).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(foundCount).toBeGreaterThan(500);
});

it("has a prefilter that rejects ordinary code", () => {
  const text = 'const task_id = fetch("https://example.com:8080/a");\nlet token: string;';
  expect(mayContainSecret(JSON.stringify({ text }))).toBe(false);
});
