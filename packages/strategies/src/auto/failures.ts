import { memoizeWeak, type Result } from "@pilcrow/core";
import { getCallKind } from "../call-kinds.ts";

/** A pipe to `tail` hides the exit code, so the output counts too. */
const FAILURE =
  /^\W*(?:FAIL|FAILED|ERROR|Traceback|panic:|error(?:\[\w+\])?:)|: error\b|\b[1-9]\d* (?:failed|failing)\b/m;
const SCANNED_LENGTH = 4000;

/** Returns the end of a result's text, where a command reports its failures. */
export const getFailureText = ({ text }: Result): string => text.slice(-SCANNED_LENGTH);

export const isFailedCommand: (result: Result) => boolean = memoizeWeak(
  (result: Result) =>
    getCallKind(result.call) === "command" && (result.isError || FAILURE.test(getFailureText(result))),
);
