import { type Message, type Model, stepsOf, type View } from "@pilcrow/core";

/**
 * Wraps `model` for a sub-agent. Its working requests have the purpose `subagent`, and each result after entry `forkId`
 * starts with its item id, which the report can cite.
 */
export function createChildModel(model: Model, getView: () => View, forkId: number): Model {
  const labelledMessages = new WeakMap<Message, Message>();
  return {
    info: model.info,
    complete(request, signal, onEvent) {
      const results = stepsOf(getView()).flatMap((step) => (step.id > forkId ? step.results : []));
      const resultIds = new Map(results.map(({ call, id }) => [call.id, id]));
      const messages = request.messages.map((message) => {
        if (message.role !== "tool" || !resultIds.has(message.callId)) return message;
        const text = (): string => `[item ${resultIds.get(message.callId)}]\n${message.text}`;
        return labelledMessages.getOrInsertComputed(message, () => ({ ...message, text: text() }));
      });
      const purpose = request.purpose === "turn" ? "subagent" : request.purpose;
      return model.complete({ ...request, messages, purpose }, signal, onEvent);
    },
  };
}
