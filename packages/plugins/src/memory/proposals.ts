// Separates the proposed memories from the text of a summary.
import * as z from "zod";

const MAX_PROPOSALS = 8;
/** Matches from the opening tag to the closing tag, or else to the next heading or the end of the text. */
const BLOCK =
  /^(?:#+ *memories:? *\n+)?(?:```\w*\n)?[ \t*`]*<memories>[\s\S]*?(?:<\/memories>[*`]*(?:\n```$)?|(?=^#)|$(?![\s\S]))/gim;
const TAG_AFTER_TEXT = /(?<=[^\s*`]) ?(?=<memories>\s*(?:[[{]|<\/))/gi;
const UNTAGGED_PROPOSAL = /^[ \t*-]*\{ *"kind": *"(?:preference|fact|lesson)".*"quote":.*$/gim;
const FLAT_OBJECT = /\{(?:[^{}"]|"(?:[^"\\\n]|\\.)*")*\}/g;

const proposalSchema = z.object({
  kind: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["preference", "fact", "lesson"])),
  text: z.string(),
  quote: z.string(),
  replaces: z.coerce.number().optional().catch(undefined),
});
export type Proposal = z.infer<typeof proposalSchema>;

export interface SplitReply {
  summary: string;
  proposals: Proposal[];
  /** The reply ends in the proposals, so the summary before them is complete. */
  endsInProposals: boolean;
}

export function splitReply(reply: string): SplitReply {
  const text = reply.replaceAll("\r\n", "\n").replace(TAG_AFTER_TEXT, "\n").trimEnd();
  const blocks = text.match(BLOCK) ?? [];
  const rest = text.replace(BLOCK, "");
  const objects = [...blocks, ...(rest.match(UNTAGGED_PROPOSAL) ?? [])].flatMap(
    (part) => part.match(FLAT_OBJECT) ?? [],
  );
  const summary = rest.replace(UNTAGGED_PROPOSAL, "").trim();
  const last = blocks.at(-1);
  return {
    summary,
    proposals: objects.flatMap(parseProposal).slice(0, MAX_PROPOSALS),
    endsInProposals: Boolean(last && text.endsWith(last)),
  };
}

function parseProposal(json: string): Proposal[] {
  try {
    return [proposalSchema.parse(JSON.parse(json))];
  } catch {
    return [];
  }
}
