import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../../../src/core/rng.js';
import type { Member, Message } from '../../../src/playground/emulator/index.js';
import { isLive } from '../frame.js';
import {
  type Actor,
  anyone,
  type Board,
  boardOf,
  command,
  enabled,
  type Options,
  seeThrough,
} from './actor.js';
import type { GameId } from './openings.js';
import { anyMove, press } from './table.js';

const MOST_WAVES = 3;
/** A crowd's clicks are spread over this long. */
const WAVE_MS = 400;

const OPENINGS: readonly (readonly [GameId, Options])[] = [
  ['hangman', { lives: 10 }],
  ['quiz', { seconds: 5, questions: 2 }],
  ['hangman', { lives: 10, language: 'es' }],
  ['dice', { players: 8, goal: 20 }],
  ['rps', { open: true }],
  ['guess', { mode: 'ask', pack: 'animals' }],
];

/** Every member clicks once, each on the board as it is or as it was when the wave began. */
async function wave(actor: Actor, { session, message: first, frame }: Board): Promise<void> {
  const { rng, place, witness } = actor;
  const controlOn = (message: Message): ReturnType<typeof anyMove> =>
    frame.phase === 'gathering'
      ? enabled(message).find(({ id }) => id.endsWith('"join"]'))
      : anyMove(actor, message);
  async function clickOnce(member: Member): Promise<void> {
    await sleep(rng.int(0, WAVE_MS));
    const latest = boardOf(actor, session);
    const message = pick(rng, [first, latest && isLive(latest.frame) ? latest.message : first]);
    await press(actor, member, message, controlOn(message));
  }
  witness.count('crowds');
  await Promise.all(place.members.map(clickOnce));
}

/** Opens a game that anyone can join or play, and sets all the place's members on it at once. */
export async function crowdIn(actor: Actor, visit: number): Promise<void> {
  const [game = 'hangman', options] = OPENINGS[visit % OPENINGS.length] ?? [];
  const session = await seeThrough(actor, await command(actor, anyone(actor), game, options));
  for (let waves = 0; session !== undefined && waves < MOST_WAVES; waves++) {
    const board = boardOf(actor, session);
    if (!board || !isLive(board.frame)) return;
    await wave(actor, board);
    if (board.frame.phase === 'gathering') return;
  }
}
