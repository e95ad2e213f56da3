/** A message on this diagnostics channel keeps V8's default heap growth, for a job that allocates gigabytes and then exits. */
export const BULK_JOB_CHANNEL = "pilcrow:bulk-job";
