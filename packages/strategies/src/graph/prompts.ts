export const GUIDANCE: string = `Mark your work in chunks with delimiter, so that finished work can leave your context in the right order.
- An exploration (type "expl") gathers information. End it with a description of what you learned: that is all that stays once it is evicted.
- An action (type "act") changes things. Start it with the names of the closed explorations it relies on, which stay while it is open. End it without a description.
Calls apply in order, so send [end, start, next call] in one batch. Keep chunks small. Whatever was evicted can be found with history.`;

export const CANNOT_FIT: string =
  "[context] The open chunk and what it depends on exceed the context budget, so parts of them are being cut. " +
  "End chunks sooner, and read less at a time.";
