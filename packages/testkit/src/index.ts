export {
  CLI_PATH,
  type CliFixture,
  type CliFixtureOptions,
  createCliFixture,
  type RunningProcess,
  type RunResult,
} from "./cli-fixture.ts";
export { type FakeProviderOptions, respondWithSummary, startFakeProvider } from "./fake-provider.ts";
export { formatSseEvents, startHttpServer } from "./http-server.ts";
export {
  type FakeAnswer,
  type FakeApi,
  type FakeError,
  type FakeReply,
  type FakeRequest,
  type Responder,
  scriptReplies,
} from "./script.ts";
export { createCertificate, startTlsRelay } from "./tls.ts";
