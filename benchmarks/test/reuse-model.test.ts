import { expect, it } from "vitest";
import { fitReuseWeights, getRepositoryName } from "../src/context/corpus.ts";

const createRows = (repository: string, value: number, positiveCount: number, negativeCount: number) => [
  { repository, values: [1, value], isPositive: true, weight: positiveCount },
  { repository, values: [1, value], isPositive: false, weight: negativeCount },
];

it("fits the log odds of all rows but those of the held-out repository", () => {
  const rows = [...createRows("a", 0, 1e4, 1e6), ...createRows("a", 1, 1e5, 1e6), ...createRows("b", 1, 1e7, 1)];
  const samples = { featureNames: ["bias", "recency"], rows };
  expect(fitReuseWeights({ identifier: samples, block: samples }, "b").block).toEqual({ bias: -4.6, recency: 2.3 });
});

it("groups transcripts by subdirectory, or else by file name", () => {
  expect(["web-app-12.jsonl.gz", "api/3f9a.jsonl"].map(getRepositoryName)).toEqual(["web-app", "api"]);
});
