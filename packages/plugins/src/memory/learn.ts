// Extends the summary request to propose memories, and stores those that pass verification.
import {
  BYTES_PER_TOKEN,
  getErrorMessage,
  type Summariser,
  type Summary,
  type SummaryJob,
  takeLastBytes,
} from "@pilcrow/core";
import type { Workspace } from "@pilcrow/session";
import { createRedactor } from "@pilcrow/session";
import { deleteMemories, insertMemory, listMemories, type Memory } from "@pilcrow/store";
import { listEvidence, type MemoryEvidence, type VerifiedProposal, verifyProposalQuote } from "./evidence.ts";
import { isUserAuthored, takeFirstWithinBytes } from "./manage.ts";
import { buildProposalPrompt } from "./prompts.ts";
import { splitReply } from "./proposals.ts";
import { normalizeText, rankByOverlap } from "./words.ts";

/** The limit per project. The oldest are deleted, proposals first. Memories that the user added are never deleted. */
export const MAX_LEARNED = 500;
const KNOWN_BYTES = 2000;
const COMPARED_BYTES = 50_000;

export async function summariseAndLearn(
  workspace: Workspace,
  session: string,
  job: SummaryJob,
  summarise: Summariser,
): Promise<Summary> {
  job.signal.throwIfAborted();
  const sources = listEvidence(job.view);
  const known = findRelatedMemories(workspace, sources, Math.min(KNOWN_BYTES, (job.maxTokens * BYTES_PER_TOKEN) / 2));
  const reply = await summarise({ ...job, prompt: job.prompt + buildProposalPrompt(known.map(formatMemoryLine)) });
  const { summary, proposals, endsInProposals } = splitReply(reply.text);
  const stop = reply.stop === "length" && endsInProposals ? "stop" : reply.stop;
  if (stop === "stop" && !job.signal.aborted) {
    const redact = createRedactor(workspace);
    try {
      for (const proposal of proposals) {
        const verified = verifyProposalQuote(
          { ...proposal, text: redact(proposal.text), quote: redact(proposal.quote) },
          sources,
        );
        const contradicted = known.find(({ id }) => id === proposal.replaces);
        if (verified) storeProposal(workspace, session, verified, contradicted);
      }
    } catch (error) {
      workspace.warn(`A memory could not be stored: ${getErrorMessage(error)}`);
    }
  }
  return { ...reply, text: summary, stop };
}

const formatMemoryLine = ({ id, text }: Memory) => `${id}: ${text}`;

/** Returns the project's memories that a new one is most likely to repeat or contradict, within `bytes`. */
function findRelatedMemories(workspace: Workspace, sources: readonly MemoryEvidence[], bytes: number): Memory[] {
  const projectMemories = listMemories(workspace.store(), workspace.cwd).filter(({ project }) => project);
  if (!projectMemories.length) return [];
  const evidenceTexts = sources.toReversed().map(({ text }) => text);
  return takeFirstWithinBytes(
    [
      ...new Set([
        ...rankByOverlap(projectMemories, takeLastBytes(evidenceTexts.join("\n"), COMPARED_BYTES)),
        ...projectMemories,
      ]),
    ],
    bytes,
    formatMemoryLine,
  );
}

function storeProposal(
  workspace: Workspace,
  session: string,
  { byUser, ...verified }: VerifiedProposal,
  contradicted?: Memory,
): void {
  const store = workspace.store();
  store.db.transaction(() => {
    const all = listMemories(store, workspace.cwd);
    const normalizedText = normalizeText(verified.text);
    const duplicate = all.find(
      ({ text, item, quote, ...memory }) =>
        normalizeText(text) === normalizedText ||
        (quote !== null && memory.session === session && item === verified.item && quote === verified.quote),
    );
    if (contradicted && contradicted.id !== duplicate?.id) {
      // An older statement cannot replace a newer one. Only the user's words replace the user's, and only a preference a preference.
      if (verified.createdAt < contradicted.createdAt) return;
      const mayReplace =
        contradicted.kind === "preference" ? verified.kind === "preference" : byUser || !isUserAuthored(contradicted);
      if (mayReplace) deleteMemories(store, [contradicted.id]);
    }
    // The user's own statement replaces a proposal with the same wording.
    if (duplicate && (isUserAuthored(duplicate) || !byUser)) return;
    if (duplicate) deleteMemories(store, [duplicate.id]);
    const added = insertMemory(store, { ...verified, project: workspace.cwd, session });
    const learned = listMemories(store, workspace.cwd).filter((memory) => memory.session && memory.id !== added.id);
    const surplus = learned
      .sort((a, b) => Number(isUserAuthored(b)) - Number(isUserAuthored(a)))
      .slice(MAX_LEARNED - 1);
    deleteMemories(
      store,
      surplus.map(({ id }) => id),
    );
  });
}
