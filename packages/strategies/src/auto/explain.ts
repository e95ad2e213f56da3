// Says why each result is retained, is about to be evicted, or was evicted.
import { type Budget, formatCount, type ItemExplanation, scaled, sum, type View } from "@pilcrow/core";
import { type AutoOptions, assessView, selectBatch } from "./assessment.ts";
import { RETENTION_REASONS } from "./retention.ts";
import { HORIZON_STEPS } from "./reuse-model.ts";
import { estimateExcerpt } from "./selection.ts";
import { isAssistantText, listSourceLines } from "./sources.ts";

export function explainView(view: View, budget: Budget, options: AutoOptions): ItemExplanation[] {
  const assessment = assessView(view, budget, options);
  const { inventory, prediction, reasons } = assessment;
  const { excerpts } = selectBatch(assessment, 0);
  return inventory.sources
    .filter(({ source }) => !isAssistantText(source))
    .map(({ source, item }): ItemExplanation => {
      const { id, kind, blocks } = source;
      const label = kind === "output" ? source.label : `${kind} ${source.label}`;
      if (item.type !== "step") {
        const tokens = scaled(view, estimateExcerpt(source));
        if (blocks.length === 0) return { id, label, tokens, state: "evicted", reason: "unlikely to be used again" };
        const lineCount = formatCount(listSourceLines(source).length, "line");
        const purpose = blocks.some(({ isComplete }) => isComplete) ? "a likely edit" : "their identifiers";
        return { id, label, tokens, state: "excerpt", reason: `${lineCount} retained for ${purpose}` };
      }
      const tokens = scaled(view, source.size);
      const reason = reasons.get(id);
      if (reason) return { id, label, tokens, state: "retained", reason: RETENTION_REASONS[reason] };
      const expectedEditCount = sum(blocks.map((block) => prediction.blocks.get(block) ?? 0));
      const chance = `${Math.round(100 * (1 - Math.exp(-expectedEditCount)))}% chance of an edit in ${HORIZON_STEPS} steps`;
      return { id, label, tokens, state: excerpts.has(source) ? "evictable" : "retained", reason: chance };
    });
}
