import { setTimeout as sleep } from 'node:timers/promises';
import { MessageFlags } from 'discord-api-types/v10';
import type { Interaction, Member, Message } from '../../../src/playground/emulator/index.js';
import { isLive, sessionOf, textOf } from '../frame.js';
import { type Actor, boardOf, click, command, enabled, type Options } from './actor.js';
import { mend } from './town.js';

const MOST_ENDINGS = 30;
const MOST_STARTERS = 5;
const POLL_MS = 20;
const POLLS = 1000;
const POLLS_PER_NUDGE = 200;
const NO_GAME = 'There is no such game';

const FRESH: readonly (readonly [string, Options])[] = [
  ['ttt', { level: 'easy' }],
  ['dice', { goal: 10 }],
  ['rps', { rounds: 1 }],
  ['hangman', { mode: 'solo' }],
  ['guess', { pack: 'farm' }],
];

/** A deferred answer comes after the first response, so whatever it brings has to be waited for. */
async function eventually<Found>(
  look: () => Found | undefined,
  interaction: Interaction | undefined,
): Promise<Found | undefined> {
  for (let polls = 0; interaction?.callback && polls < POLLS && look() === undefined; polls++)
    await sleep(POLL_MS);
  return look();
}

const replyTo = (interaction: Interaction | undefined): Promise<Message | undefined> =>
  eventually(() => interaction?.messages.find((message) => textOf(message) !== ''), interaction);

const isThinking = ({ discord, place }: Actor): boolean =>
  place.members
    .flatMap((member) => discord.messages(place.channel, member))
    .some(({ flags, createdAt }) => flags & MessageFlags.Loading && Date.now() - createdAt < POLLS * POLL_MS);

/** A stranger's click changes no game, and repaints a board that is behind. */
export async function nudge(actor: Actor, message: Message): Promise<void> {
  const control = enabled(message).find(({ id }) => /"(resign|leave)"\]$/.test(id));
  if (!control) return;
  const stranger = actor.discord.addMember({ name: 'p0' });
  await replyTo(await click(actor, stranger, message, control));
}

/** Ends one of the member's games with `/game end`. False when they have none. */
async function endOne(actor: Actor, member: Member): Promise<boolean> {
  let message = await replyTo(await command(actor, member, 'game end', { member }));
  if (message && message.components.length === 0) return !textOf(message).startsWith(NO_GAME);
  for (let control = message && enabled(message)[0]; message && control; ) {
    const asked: Message = message;
    const clicked = await click(actor, member, asked, control);
    message = await eventually(() => [actor.discord.message(asked.id)].find((now) => now !== asked), clicked);
    control = message && enabled(message)[0];
  }
  return true;
}

/** Waits for an edit that may be on its way, and nudges the board in case that was lost. */
async function showsEnding(actor: Actor, session: string): Promise<boolean> {
  for (let polls = 0; polls < POLLS; polls++) {
    const board = boardOf(actor, session);
    if (!board || !isLive(board.frame)) return true;
    await (polls % POLLS_PER_NUDGE === 0 ? nudge(actor, board.message) : sleep(POLL_MS));
  }
  return false;
}

async function startAfresh(actor: Actor, member: Member, game: string, options: Options): Promise<void> {
  let interaction = await command(actor, member, game, options);
  // An unanswered command is another check's business. It may have taken the seat, which the bare command shows.
  if (!interaction.callback) interaction = await command(actor, member, game);
  const reply = await replyTo(interaction);
  if (reply && sessionOf(reply) !== undefined) return actor.witness.count('freshGames');
  const said = reply ? textOf(reply) : 'no reply';
  const detail = `${member.name} cannot start /${game} in ${actor.place.channel.id}: ${said}`;
  actor.witness.violations.push({ check: 'stuck', detail });
}

/** Every member ends their games, every board left must then show an ending, and every seat is taken anew. */
export async function sweep(actor: Actor): Promise<void> {
  const { discord, witness, place } = actor;
  const { channel, members } = place;
  mend(channel);
  // A command that is still waiting for a worker would start its game after the others had been ended.
  for (let polls = 0; polls < POLLS && isThinking(actor); polls++) await sleep(POLL_MS);
  for (const member of members) {
    for (let ended = 0; ended < MOST_ENDINGS && (await endOne(actor, member)); ) ended++;
  }
  const messages = new Set(members.flatMap((member) => discord.messages(channel, member)));
  for (const session of new Set([...messages].flatMap((message) => sessionOf(message) ?? []))) {
    if (!(await showsEnding(actor, session)))
      witness.violations.push({ check: 'stuck', session, detail: 'Its players could not end this game' });
  }
  for (const member of members.slice(0, MOST_STARTERS)) {
    for (const [game, options] of FRESH) await startAfresh(actor, member, game, options);
  }
  const [first, second] = members;
  if (first && second) await startAfresh(actor, first, 'hangman', { mode: 'channel' });
}
