// Loads a directory of transcripts, grouped by repository, and fits the reuse model of `auto` on them.
import path from "node:path";
import {
  listTranscriptFiles,
  REFERENCE_MODEL,
  type Recording,
  readRecording,
  removeReasoning,
  replayRecording,
} from "@pilcrow/analysis/replay";
import { EMPTY_VIEW, type View } from "@pilcrow/core";
import { generateTrainingSamples, listViewIdentifiers, type ReuseWeights } from "@pilcrow/strategies";
import { fitLogisticRegression, type Row } from "./logistic-regression.ts";

const SAMPLE_INTERVAL_STEPS = 14;
/** One in this many negative samples is used, with this weight. */
const NEGATIVE_SAMPLE_INTERVAL = 10;
/** An identifier that occurs in this many repositories belongs to a library, and a model knows it. */
const MIN_LIBRARY_REPOSITORIES = 3;

export interface CorpusSession {
  repository: string;
  recording: Recording;
  /** The whole session, with nothing evicted. */
  view: View;
}

export interface Corpus {
  sessions: CorpusSession[];
  libraryIdentifiers: Set<string>;
}

type TrainingRow = Row & { repository: string };
export type TrainingSet = Record<keyof ReuseWeights, { featureNames: string[]; rows: TrainingRow[] }>;

/** A transcript's repository is its first subdirectory, or else its file name up to a trailing number. */
export function getRepositoryName(relativePath: string): string {
  const [first = "", ...rest] = relativePath.split(path.sep);
  return rest.length ? first : first.replace(/(?:-\d+)?\.jsonl.*$/i, "");
}

export async function loadCorpus(directory: string): Promise<Corpus> {
  const sessions: CorpusSession[] = [];
  const repositoriesByIdentifier = new Map<string, Set<string>>();
  for (const file of listTranscriptFiles(directory)) {
    const recording = removeReasoning(await readRecording(file, console.error));
    const repository = getRepositoryName(path.relative(directory, file));
    let view = EMPTY_VIEW;
    await replayRecording(recording, {
      strategy: { name: "off", unmanaged: true, plan: () => undefined },
      model: { ...REFERENCE_MODEL, window: 1e9 },
      onRequest(requestView) {
        view = requestView;
      },
    });
    sessions.push({ repository, recording, view });
    for (const identifier of listViewIdentifiers(view))
      repositoriesByIdentifier.getOrInsert(identifier, new Set()).add(repository);
  }
  const libraryEntries = repositoriesByIdentifier.entries().filter(([, { size }]) => size >= MIN_LIBRARY_REPOSITORIES);
  return { sessions, libraryIdentifiers: new Set(libraryEntries.map(([identifier]) => identifier)) };
}

export function buildTrainingSet({ sessions, libraryIdentifiers }: Corpus): TrainingSet {
  const trainingSet: TrainingSet = {
    identifier: { featureNames: [], rows: [] },
    block: { featureNames: [], rows: [] },
  };
  let negativeCount = 0;
  for (const { repository, view } of sessions) {
    for (const samples of generateTrainingSamples(view, SAMPLE_INTERVAL_STEPS, libraryIdentifiers)) {
      for (const kind of ["identifier", "block"] as const) {
        for (const { features, isReused } of samples[kind]) {
          if (!isReused && negativeCount++ % NEGATIVE_SAMPLE_INTERVAL) continue;
          const weight = isReused ? 1 : NEGATIVE_SAMPLE_INTERVAL;
          trainingSet[kind].featureNames = Object.keys(features);
          trainingSet[kind].rows.push({ values: Object.values(features), isPositive: isReused, weight, repository });
        }
      }
    }
  }
  return trainingSet;
}

/** Fits the weights on all rows but those of `heldOutRepository`. */
export function fitReuseWeights(trainingSet: TrainingSet, heldOutRepository?: string): ReuseWeights {
  const fitKind = <Kind extends keyof ReuseWeights>(kind: Kind): ReuseWeights[Kind] => {
    const { featureNames, rows } = trainingSet[kind];
    const trainingRows = rows.filter(({ repository }) => repository !== heldOutRepository);
    if (!trainingRows.some(({ isPositive }) => isPositive))
      throw new Error(`The transcripts have no reused ${kind} to fit on.`);
    const coefficients = fitLogisticRegression(trainingRows);
    return Object.fromEntries(
      featureNames.map((name, index) => [name, Number(coefficients[index]?.toFixed(2))]),
    ) as ReuseWeights[Kind];
  };
  return { identifier: fitKind("identifier"), block: fitKind("block") };
}
