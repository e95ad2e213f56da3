export const PLANNING_NOTICE: string =
  "[Planning: you cannot change files. Investigate as far as you need, then reply with the plan alone: the goal, numbered " +
  "steps that name their files, how to check the result, and any risks. The user edits or accepts it before work starts.]";

export const formatAcceptedPlan = (plan: string): string =>
  `[The plan that the user accepted. It stays here until every item of your todo list is done.]\n${plan}`;

export const START_WORK: string =
  "Planning is over. Put the steps of the accepted plan in your todo list, and carry them out.";

export const ASK_DESCRIPTION: string = "Ask the user a multiple-choice question, if you cannot decide yourself.";
