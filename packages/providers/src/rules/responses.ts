// OpenAI links a reasoning item to the following output items by id, so a request must contain both or neither.

interface Item {
  type?: string;
  role?: string;
  id?: string;
  encrypted_content?: string | null;
  content?: string | unknown[];
}
export interface ResponsesPayload {
  input: Item[];
}

/** The prefix of the id that pi-ai generates for text without one. */
const GENERATED_ID_PREFIX = "msg_pi_";

const isOutput = ({ type, role }: Item): boolean =>
  type === "function_call" || (type === "message" && role === "assistant");
const hasOwnId = (item: Item | undefined): boolean =>
  !!item?.id && isOutput(item) && !item.id.startsWith(GENERATED_ID_PREFIX);

export function pairReasoning(payload: ResponsesPayload): void {
  let followsReasoning = false;
  payload.input = payload.input.filter((item, index, input) => {
    if (item.type === "reasoning") {
      let nextIndex = index + 1;
      while (input[nextIndex]?.type === "reasoning") nextIndex++;
      // Nothing is stored on the server, so an item that carries no content cannot be looked up.
      followsReasoning = hasOwnId(input[nextIndex]) && !!(item.encrypted_content || item.content?.length);
      return followsReasoning;
    }
    if (!isOutput(item)) followsReasoning = false;
    else if (!followsReasoning || !hasOwnId(item)) item.id = undefined;
    return true;
  });
}
