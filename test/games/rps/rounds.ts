const NAMES = { R: 'rock', P: 'paper', S: 'scissors' };

/** Rounds from each seat's letters: `roundsOf('RP', 'SS')`. */
export const roundsOf = (first, second) => [...first].map((letter, at) => [NAMES[letter], NAMES[second[at]]]);
