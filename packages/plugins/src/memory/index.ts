export { runMemoryCommand } from "./command.ts";
export { MAX_LEARNED } from "./learn.ts";
export {
  acceptMemories,
  addMemory,
  describeAccepted,
  describeAdded,
  describeRemoved,
  findMemories,
  formatMemoryScope,
  formatMemorySource,
  getMemoryStatus,
  removeMemories,
} from "./manage.ts";
export { loadMemoryPlugins } from "./plugin.ts";
export { splitReply } from "./proposals.ts";
