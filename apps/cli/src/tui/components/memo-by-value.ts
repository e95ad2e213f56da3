import { isDeepStrictEqual } from "node:util";
import { type FunctionComponent, memo, type NamedExoticComponent } from "react";

/** Memoises `component` by deep equality, for props with small arrays that are rebuilt for every frame. */
export function memoByValue<Props extends object>(component: FunctionComponent<Props>): NamedExoticComponent<Props> {
  return memo(component, isDeepStrictEqual);
}
