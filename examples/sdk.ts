// Asks a question, then opens the session again for a second one.
import { createSession, resumeSession } from "pilcrow";

const session = await createSession({ permissions: "read-only", maxCost: 1 });
session.subscribe((event) => {
  if (event.type === "text") process.stdout.write(event.text);
  if (event.type === "tool_call") console.error(`→ ${event.tool}`);
});
await session.prompt("What does this project do?");
await session.close();

const again = await resumeSession(session.id, { permissions: "read-only" });
const { status, answer, error } = await again.prompt("How is it tested?");
console.log(`\n${status === "done" ? answer : error}`);
await again.close();
