export { computeRequiredSizes, type ModelBudgetReport } from "./budget-checks.ts";
export { type Diagnosis, runDoctor } from "./run-doctor.ts";
