import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { checkStore } from "../src/integrity.ts";
import { createSessionWith, createTempStore, createUserDraft } from "./helpers.ts";

// A test cannot mount a network file system, so `statfs` is mocked to report NFS.
vi.mock("node:fs", async (original) => ({ ...(await original<object>()), statfsSync: () => ({ type: 0x6969 }) }));

it("does not use WAL on a network file system", () => {
  const { home, store } = createTempStore();
  const id = createSessionWith(store, [createUserDraft("hello")]);
  expect(existsSync(join(home, "sessions.db-shm"))).toBe(false);
  expect([createTempStore(home).store.read(id).get(1), checkStore(store)]).toMatchObject([{ text: "hello" }, []]);
});
