import { setTimeout as sleep } from 'node:timers/promises';
import { pick, type Rng } from '../../../src/core/rng.js';
import {
  type Emulator,
  type Interaction,
  InteractionFailed,
  type Member,
  type Message,
  type OptionValue,
} from '../../../src/playground/emulator/index.js';
import { checkDropped } from '../checks/crowds.js';
import type { Aim, Frame } from '../evidence.js';
import {
  aimOf,
  type Control,
  changedAt,
  controlsOf,
  DOUBLE_TAP_MS,
  isGuarded,
  sessionOf,
  storyOf,
} from '../frame.js';
import type { Supervisor } from '../supervisor.js';
import type { Witness } from '../witness.js';
import { fillForm } from './forms.js';
import type { Place } from './town.js';

export interface Stage {
  readonly discord: Emulator;
  readonly witness: Witness;
  readonly bot: Supervisor;
  /** The chance that a token is dead on arrival. */
  readonly voidToken: number;
  /** The chance that a member presses a guarded button without reading first. */
  readonly haste: number;
}

/** The regulars of one place, with the generator that decides what they do. */
export interface Actor extends Stage {
  readonly rng: Rng;
  readonly place: Place;
  /** A race's word, which one racer who has finished gives away to the others. */
  readonly knownWord?: string | undefined;
}

export type Options = Readonly<Record<string, OptionValue>>;

/** A session's newest board. */
export interface Board {
  readonly session: string;
  readonly message: Message;
  readonly frame: Frame;
}

const PATIENCE_MS = 3100;
const FOLLOW_UP_MS = 40;
const READING_MS = DOUBLE_TAP_MS + 10;
const DEEPEST = 3;

export const happens = (rng: Rng, chance: number): boolean => rng.int(0, 999_999) < chance * 1e6;

export const anyone = ({ rng, place }: Actor): Member => pick(rng, place.members);

/** Resolves when the interaction is answered, or no longer can be. */
async function send(
  actor: Actor,
  what: string,
  make: () => Interaction,
  aim?: Aim,
  source?: Message,
): Promise<Interaction> {
  const { discord, witness, bot, rng, place } = actor;
  await bot.connected();
  const { channel } = source ?? place;
  // An archived thread takes no command until someone posts in it. A click is sometimes sent regardless.
  const isArchived = discord.channel(channel.id)?.archived;
  if (isArchived && (what.startsWith('/') || happens(rng, 0.7)))
    discord.say({ member: anyone(actor), channel, content: 'bump' });
  const interaction = make();
  witness.note(interaction, what, aim, source && discord.message(source.id));
  if (happens(rng, actor.voidToken)) {
    discord.expireToken(interaction);
    interaction.faults.push('voidToken');
    witness.count('voidToken');
  }
  let timer: NodeJS.Timeout | undefined;
  const patience = new Promise((resolve) => {
    timer = setTimeout(resolve, PATIENCE_MS);
  });
  await Promise.race([interaction.answered, patience, bot.killed()]);
  clearTimeout(timer);
  return interaction;
}

export function command(
  actor: Actor,
  member: Member,
  name: string,
  options: Options = {},
): Promise<Interaction> {
  const make = (): Interaction =>
    actor.discord.command({ member, channel: actor.place.channel, name, options });
  return send(actor, `/${name} ${Object.keys(options).join(' ')}`, make);
}

/**
 * Clicks on the copy of a message that the member has, which may be old. Undefined if Discord drops the click.
 * Only its owner can see a private message, so the click is theirs whoever was meant.
 */
export async function click(
  actor: Actor,
  meant: Member,
  message: Message,
  control: Control,
): Promise<Interaction | undefined> {
  const { discord, witness, place, rng } = actor;
  const member = place.members.find(({ id }) => id === message.visibleTo) ?? meant;
  const choice = control.choices && pick(rng, control.choices);
  const make = (): Interaction =>
    discord.click({ member, message, customId: control.id, values: choice && [choice.value] });
  if (isGuarded(control.id) && !happens(rng, actor.haste))
    await sleep(Math.max(0, changedAt(message) + READING_MS - Date.now()));
  try {
    return await send(actor, control.id, make, aimOf(control.id, choice?.label), message);
  } catch (error) {
    if (!(error instanceof InteractionFailed)) throw error;
    witness.count('droppedClicks');
    witness.violations.push(...checkDropped(control, message, discord.message(message.id)));
    return undefined;
  }
}

export const enabled = (message: Message): Control[] =>
  controlsOf(message).filter(({ disabled }) => !disabled);

export function boardOf({ discord, witness }: Stage, session: string): Board | undefined {
  const frame = storyOf(witness.frames.get(session) ?? []).at(-1);
  const message = frame && discord.message(frame.messageId);
  const stands = message && message.embeds.length > 0;
  return stands ? { session, message, frame } : undefined;
}

function submit(actor: Actor, interaction: Interaction, source: Message | undefined): Promise<Interaction> {
  const id = interaction.modal?.custom_id ?? '';
  const fields = fillForm(actor.rng, interaction, source, actor.knownWord);
  const make = (): Interaction => actor.discord.submit({ member: interaction.member, interaction, fields });
  return send(actor, `form ${id}`, make, aimOf(id, Object.values(fields).join('')), source);
}

/** Fills in the forms and answers the questions that an interaction leads to. Gives the session at the end of it. */
export async function seeThrough(
  actor: Actor,
  interaction: Interaction | undefined,
  source?: Message,
  depth = 0,
): Promise<string | undefined> {
  if (!interaction) return undefined;
  if (interaction.modal) return seeThrough(actor, await submit(actor, interaction, source), source, depth);
  const onBoard = source !== undefined && sessionOf(source) !== undefined;
  if (!onBoard && interaction.messages.length === 0) await sleep(FOLLOW_UP_MS);
  const changed = source && !onBoard ? actor.discord.message(source.id) : undefined;
  const message = interaction.messages.findLast((it) => it.components.length > 0) ?? changed;
  const controls = message ? enabled(message) : [];
  if (!message || controls.length === 0) return undefined;
  const session = sessionOf(message);
  if (session !== undefined || depth === DEEPEST) return session;
  const control = pick(actor.rng, controls);
  const press = (): Promise<Interaction | undefined> => click(actor, interaction.member, message, control);
  const [pressed] = await Promise.all([press(), happens(actor.rng, 0.1) && press()]);
  return seeThrough(actor, pressed, message, depth + 1);
}
