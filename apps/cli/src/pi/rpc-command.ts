import { describeIssues, UsageError } from "@pilcrow/core";
import type { Session, SessionOptions } from "@pilcrow/session";
import * as z from "zod";
import type { RpcSession } from "./rpc-session.ts";

export interface RpcContext {
  rpcSession: RpcSession;
  session: Session;
  requestId?: string | number;
  /** Prints the success response now, instead of when the command returns. */
  respond(data: unknown): void;
  /** Replaces the current session with one that is opened with `options`. */
  switchSession(options: SessionOptions): Promise<void>;
}

/** Returns the `data` of the response, or a promise of it. */
export type RpcCommand = (context: RpcContext, request: unknown) => unknown;

/** Returns a command that validates the fields of its request against `shape`. */
export function defineRpcCommand<Shape extends z.ZodRawShape>(
  shape: Shape,
  run: (context: RpcContext, fields: z.infer<z.ZodObject<Shape>>) => unknown,
): RpcCommand {
  return (context, request) => {
    const { data, error } = z.object(shape).safeParse(request);
    if (error) throw new UsageError(describeIssues(error));
    return run(context, data);
  };
}
