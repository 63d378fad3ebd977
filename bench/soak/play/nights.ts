import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../../../src/core/rng.js';
import type { Message } from '../../../src/playground/emulator/index.js';
import { controlsOf, eventOf, sessionOf, textOf } from '../frame.js';
import { type Actor, boardOf, click, command, enabled, happens } from './actor.js';
import { RACES, TOURNAMENTS } from './events.js';
import { mend } from './town.js';

const STEP_MS = 300;
/** Longer than any wait in a night, with a restart's five minutes' grace. */
const STALLED_MS = 7 * 60_000;
/** A deleted board comes back only where the bot can see that it has gone, so the members may go elsewhere. */
const GIVE_UP_MS = 20_000;
const PROGRAMMES = ['ttt, rps knockout', 'hangman, ttt', 'connect4 knockout, hangman'];

const nightOf = (message: Message): string | undefined =>
  controlsOf(message)
    .map(({ id }) => /^night-event:\["\w+","([^"]+)"\]/.exec(id)?.[1])
    .find(Boolean);

const isOver = (board: Message): boolean => enabled(board).some(({ face }) => face === 'Play again');

/** The moderator hurries the night on, and now and then pauses it or skips a part. */
async function steer(actor: Actor, board: Message): Promise<void> {
  const { rng, place } = actor;
  const rare = pick(rng, [/^Pause$/, /^Resume$/, /^Remind me$/, /^Skip part$/]);
  const face = happens(rng, 0.02) ? rare : /^(Start|Play) now$/;
  const control = enabled(board).find((it) => face.test(it.face));
  if (control && place.members[0]) await click(actor, place.members[0], board, control);
}

/** Holds one night after another in a channel of its own, and plays out the last. */
export async function holdNights(host: Actor, goesOn: () => boolean): Promise<void> {
  const { discord, witness, rng } = host;
  const { guild } = host.place.channel;
  const actor = { ...host, place: { ...host.place, channel: discord.addChannel({ guild }) } };
  const { place } = actor;
  const podiums = new Map<string, string>();
  const sessions = new Set<string>();
  const latest: { night?: string; part?: string; movedAt: number } = { movedAt: Date.now() };
  const stopFollowing = discord.on('message', (message, previous) => {
    if ((message.channel.parent ?? message.channel) !== place.channel) return;
    const [night, session] = [nightOf(message), sessionOf(message)];
    if (session !== undefined) sessions.add(session);
    if (!previous || session !== undefined) latest.movedAt = Date.now();
    if (eventOf(message) !== undefined) latest.part = message.id;
    if (night !== undefined && message.id >= (latest.night ?? '')) latest.night = message.id;
    if (night === undefined || previous || !/champion|share the title/.test(textOf(message))) return;
    if (discord.message(podiums.get(night) ?? ''))
      witness.violations.push({ check: 'events', session: night, detail: 'A night had two podiums' });
    podiums.set(night, message.id);
    witness.count('nights');
  });
  for (let board: Message | undefined; ; board = discord.message(latest.night ?? '')) {
    await sleep(STEP_MS);
    mend(place.channel);
    const part = discord.message(latest.part ?? '');
    const isDamaged =
      !discord.channel(place.channel.id) || [...witness.deleted].some((id) => sessions.has(id));
    const isLost = isDamaged || (latest.night && !board) || (latest.part && !part);
    const idleMs = Date.now() - latest.movedAt;
    if (idleMs > (isLost ? GIVE_UP_MS : STALLED_MS)) {
      if (!isLost)
        witness.violations.push({ check: 'events', detail: `A night stood still for ${idleMs} ms` });
      place.channel = discord.addChannel({ guild });
      Object.assign(latest, { night: undefined, part: undefined, movedAt: Date.now() });
      sessions.clear();
    } else if (!discord.channel(place.channel.id)) {
      latest.movedAt = 0;
    } else if (!latest.night || (board && isOver(board))) {
      if (!goesOn() && witness.counts.has('nights')) break;
      await command(actor, pick(rng, place.members), 'night', { games: pick(rng, PROGRAMMES) });
    } else {
      const kind = part && textOf(part).startsWith('🏁') ? RACES : TOURNAMENTS;
      const boards = [...sessions].flatMap((session) => boardOf(actor, session) ?? []);
      const isPlaying = boards.some(({ frame }) => frame.phase === 'playing');
      const live = boards.filter(({ message }) => (message.visibleTo !== undefined) === (kind === RACES));
      await (isPlaying ? kind.playOn(actor, live) : part && eventOf(part) && kind.enter(actor, part));
      if (board) await steer(actor, board);
    }
  }
  stopFollowing();
}
