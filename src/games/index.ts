// The built-in games, a line each.
export { connect4 } from './connect4/index.js';
export { dice } from './dice/index.js';
export { guess } from './guess/index.js';
export { hangman } from './hangman/index.js';
export { quiz } from './quiz/index.js';
export { rps } from './rps/index.js';
export { ttt } from './ttt/index.js';
