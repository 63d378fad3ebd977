import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../../../src/core/rng.js';
import type { Interaction, Member, Message } from '../../../src/playground/emulator/index.js';
import { eventOf, isLive, sessionOf, storyOf, textOf } from '../frame.js';
import {
  type Actor,
  anyone,
  type Board,
  boardOf,
  click,
  command,
  enabled,
  happens,
  type Options,
  seeThrough,
} from './actor.js';
import { MATCH_GAMES, WORDS } from './openings.js';
import { move, play, pressFace } from './table.js';

/** How one kind of event is played. */
interface Kind {
  readonly name: 'tournaments' | 'hangmanRaces';
  open(actor: Actor): Promise<unknown>;
  /** Presses what the event's public board offers. */
  enter(actor: Actor, board: Message): Promise<unknown>;
  /** Makes a move on each of its boards that is in play. */
  playOn(actor: Actor, boards: readonly Board[]): Promise<unknown>;
}

const STEP_MS = 200;
/** With no board to play on, members try the command and the public board this often. */
const IDLE_MS = 1500;
/** A job that is cut off by a kill is tried again after 10, 20 and 40 seconds. */
const STALLED_MS = 90_000;
/** A deleted board comes back only where the bot can see that it has gone, so the members may go elsewhere. */
const GIVE_UP_MS = 20_000;

const TERMS: readonly Options[] = [...MATCH_GAMES.map((game) => ({ game })), { game: 'dice', rules: 'pig' }];

async function pressOn(
  actor: Actor,
  member: Member,
  board: Message,
  face: RegExp,
): Promise<Interaction | undefined> {
  const control = enabled(board).find((it) => face.test(it.face));
  return control && click(actor, member, board, control);
}

export const TOURNAMENTS: Kind = {
  name: 'tournaments',
  open(actor) {
    const format = pick(actor.rng, ['knockout', 'knockout', 'swiss', 'swiss', 'round-robin']);
    return command(actor, anyone(actor), 'tournament', {
      ...pick(actor.rng, TERMS),
      format,
      'turn-time': '30s',
    });
  },
  async enter(actor, board) {
    const { members } = actor.place;
    if (!textOf(board).includes('Press **Join**')) {
      // Only a Swiss still offers **Join**, to latecomers.
      const isLate = enabled(board).some((it) => it.face === 'Join') && happens(actor.rng, 0.3);
      const usual = happens(actor.rng, 0.15) ? /^Leave$/ : /^My match$/;
      const face = isLate ? /^Join$/ : usual;
      return seeThrough(actor, await pressOn(actor, anyone(actor), board, face));
    }
    const fewest = textOf(board).includes('Buchholz') ? 4 : 3;
    const most = textOf(board).includes('All play all') ? 3 : members.length;
    const entrants = members.slice(0, actor.rng.int(fewest, Math.max(fewest, most)));
    await Promise.all(entrants.map((member) => pressOn(actor, member, board, /^Join$/)));
    // The first member is a moderator.
    return Promise.all(
      [...members.slice(0, 1), anyone(actor)].map((member) => pressOn(actor, member, board, /^Start$/)),
    );
  },
  playOn: (actor, boards) =>
    Promise.all(
      boards
        .filter(({ frame }) => isLive(frame))
        .map((board) => play({ actor, game: 'ttt', board, seen: [board.message] })),
    ),
};

export const RACES: Kind = {
  name: 'hangmanRaces',
  open: (actor) =>
    command(actor, anyone(actor), 'hangman', { mode: 'race', rounds: 2, words: WORDS, lives: 4 }),
  enter: (actor, board) =>
    Promise.all(
      [...actor.place.members, anyone(actor)].map((member) =>
        pressOn(actor, member, board, /^(Play|Next word)$/),
      ),
    ),
  playOn(actor, boards) {
    const step = (board: Board): Promise<unknown> => {
      const ended = boards.find(({ frame }) => frame.title === board.frame.title && !isLive(frame));
      const knownWord = /The word was \*\*(\w+)/.exec(ended?.frame.text ?? '')?.[1];
      return knownWord && happens(actor.rng, 0.7)
        ? pressFace({ ...actor, knownWord }, anyone(actor), board, /^Solve$/)
        : move(actor, board);
    };
    return Promise.all(boards.filter(({ frame }) => isLive(frame)).map(step));
  },
};

/** The latest event of a place, as its members see it. */
interface Latest {
  id?: string;
  board?: Message;
  sessions: Set<string>;
  movedAt: number;
}

function follow({ discord, place, witness }: Actor, { name }: Kind, latest: Latest): () => void {
  const seen = new Set<string>();
  const finished = new Set<string>();
  return discord.on('message', (message) => {
    if ((message.channel.parent ?? message.channel) !== place.channel) return;
    const [id, session] = [eventOf(message), sessionOf(message)];
    if (session !== undefined && /^(🏆|🏁)/.test(message.embeds[0]?.title ?? ''))
      latest.sessions.add(session);
    if (id === undefined) return;
    if (!seen.has(id)) Object.assign(latest, { id, sessions: new Set(), movedAt: Date.now() });
    seen.add(id);
    if (id === latest.id) latest.board = message;
    if (!textOf(message).includes('🥇') || finished.has(id)) return;
    finished.add(id);
    witness.count(name);
  });
}

/** Moves the members to a new channel if their event has long had no board to play on. */
function leaveIfStalled(actor: Actor, latest: Latest): void {
  const { discord, witness, place } = actor;
  const isLost = (session: string): boolean =>
    !boardOf(actor, session) && storyOf(witness.frames.get(session) ?? []).every(isLive);
  const isHeldUp = [...latest.sessions].some(isLost);
  const idleMs = Date.now() - latest.movedAt;
  if (idleMs < (isHeldUp ? GIVE_UP_MS : STALLED_MS)) return;
  if (!isHeldUp)
    witness.violations.push({
      check: 'events',
      session: latest.id,
      detail: `No board was posted for ${idleMs} ms`,
    });
  place.channel = discord.addChannel({ guild: place.channel.guild });
  latest.movedAt = Date.now();
}

/** Holds one event after another in a place, and goes on past the run's end until one has reached its podium. */
export async function holdEvents(actor: Actor, kind: Kind, goesOn: () => boolean): Promise<void> {
  const { witness } = actor;
  const latest: Latest = { sessions: new Set(), movedAt: Date.now() };
  const stopFollowing = follow(actor, kind, latest);
  let last: string | undefined;
  // The event that is under way at the end is played out, so that a match which is never posted shows.
  while (goesOn() || !witness.counts.has(kind.name) || last === latest.id) {
    if (goesOn() || !witness.counts.has(kind.name)) last = latest.id;
    const boards = [...latest.sessions].flatMap((session) => boardOf(actor, session) ?? []);
    if (boards.some(({ frame }) => isLive(frame))) {
      await Promise.all([kind.playOn(actor, boards), sleep(STEP_MS)]);
      latest.movedAt = Date.now();
      continue;
    }
    await sleep(STEP_MS);
    if ([...latest.sessions].some((session) => boardOf(actor, session)?.frame.phase === 'playing')) continue;
    const { board } = latest;
    const isOver = !board || enabled(board).some(({ face }) => face === 'Play again');
    const idleMs = Date.now() - latest.movedAt;
    if (isOver) latest.movedAt = Date.now();
    else leaveIfStalled(actor, latest);
    if (isOver || idleMs > IDLE_MS) await Promise.all([kind.open(actor), sleep(IDLE_MS)]);
    if (latest.board) await kind.enter(actor, latest.board);
  }
  stopFollowing();
}
