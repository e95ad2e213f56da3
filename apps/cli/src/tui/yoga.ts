// The bundle resolves `yoga-layout` to this module, because that package's entry point has a top-level await.
import { loadYoga, type Yoga } from "yoga-layout/load";

let yoga: Yoga;

/** It must resolve before Ink is imported. */
export async function loadLayoutEngine(): Promise<void> {
  yoga ??= await loadYoga();
}

export { yoga as default };
