import { z } from 'zod';
import { derivedPhrase, phrases } from '../../core/phrases.js';
import { ok, refuse } from '../../core/result.js';
import { bold, commandLink, type Text, type Values } from '../../core/text.js';
import { type Command, defineCommand } from '../../host/api/command.js';
import { type Call, serverOf } from '../../host/api/context.js';
import type { AnyGame, Collected, Collection } from '../../host/api/game.js';
import { gameOf } from '../../host/api/host.js';
import { makeAsset } from '../../host/runtime/assets.js';
import {
  listCollections,
  removeCollection,
  type SavedCollection,
  saveCollection,
} from '../../store/servers/collections.js';
import { confirmed } from './confirm.js';

const say = phrases('parlor');

/** A game that takes saved files. */
interface Taker {
  readonly game: string;
  readonly collection: Collection;
}

const sayOf = ({ game }: Taker, key: string, values?: Values): Text =>
  derivedPhrase(`${game}:collection.${key}`, values);

const MOST_SAVED = 25;
const NAME = { type: 'text', maxLength: 32, required: true } as const;
const FOR_MANAGERS = { needs: 'manageServer', isPrivate: (): boolean => true } as const;

/** Names are kept in lower case, so that `Films` and `films` are one. */
const tidy = (name: string): string =>
  name
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .toLowerCase();

const named = z.object({ game: z.string(), name: z.string() });

interface Found {
  readonly taker: Taker;
  readonly saved: SavedCollection | undefined;
  /** What goes with the saved file. */
  readonly losses: readonly Text[];
}

async function find({ game, name }: z.infer<typeof named>, call: Call): Promise<Found> {
  const { db } = call.host;
  const { collection } = gameOf(call.host, game);
  if (!collection) throw new Error(`${game} saves no files`);
  const taker = { game, collection };
  const saved = (await listCollections(db, serverOf(call), collection.kind)).find((row) => row.name === name);
  if (!saved) return { taker, saved, losses: [] };
  const lessons = (await collection.learned?.(db, saved.guild_id, name)) ?? 0;
  const losses = [
    say('entry', { name: bold(name), size: sayOf(taker, 'size', { count: saved.entries }) }),
    ...(lessons > 0 ? [say('confirm.lessons', { count: lessons })] : []),
  ];
  return { taker, saved, losses };
}

/** Saves a file that has been read, in the place of any of that name. */
export const saving = confirmed({
  name: 'save-file',
  request: named.extend({ file: z.custom<Collected>() }),
  async plan({ game, name, file: { content, entries, notes, rows } }, call) {
    const { db, assets } = call.host;
    const { taker, saved, losses } = await find({ game, name }, call);
    const { kind } = taker.collection;
    const asset = makeAsset(content);
    const isSame = saved?.asset === asset.hash;
    const values = { name: bold(name), size: sayOf(taker, 'size', { count: entries }) };
    return ok({
      question: say('confirm.replace.ask', values),
      losses: isSame ? [] : losses,
      notes,
      yes: say('confirm.replace.yes'),
      no: say('confirm.keep'),
      state: saved?.asset,
      async apply() {
        await assets.keep(asset);
        const row = { guild_id: serverOf(call), kind, name, asset: asset.hash, entries };
        const outcome = await saveCollection(db, row, MOST_SAVED);
        if (outcome === 'full') {
          const remove = commandLink(`parlor ${kind} remove`);
          return { content: sayOf(taker, 'full', { limit: MOST_SAVED, remove }) };
        }
        if (saved && !isSame) await taker.collection.forget?.(db, row.guild_id, name);
        const line = sayOf(taker, isSame ? 'added' : outcome, { ...values, play: commandLink(game) });
        return { tone: 'won', lines: [line, ...notes], rows };
      },
    });
  },
});

export const removing = confirmed({
  name: 'remove-file',
  request: named,
  async plan(request, call) {
    const { taker, saved, losses } = await find(request, call);
    const { kind } = taker.collection;
    const name = bold(request.name);
    if (!saved) return refuse(sayOf(taker, 'unknown', { name, list: commandLink(`parlor ${kind} list`) }));
    return ok({
      question: say('confirm.remove.ask', { name }),
      losses,
      yes: say('confirm.remove.yes'),
      no: say('confirm.keep'),
      state: saved.asset,
      async apply() {
        await removeCollection(call.host.db, saved.guild_id, kind, saved.name);
        await taker.collection.forget?.(call.host.db, saved.guild_id, saved.name);
        return { content: say('removed', { name }) };
      },
    });
  },
});

const addCommand = (taker: Taker, kind: string): Command =>
  defineCommand({
    ...FOR_MANAGERS,
    phraseFile: taker.game,
    name: `parlor ${kind} add`,
    options: { name: NAME, file: { type: 'file', required: true } },
    async run(values, call): Promise<void> {
      const name = tidy(values.name);
      if (name === '') return call.reply.tell(say('blankName'));
      const read = await taker.collection.read(values.file, call, name);
      if (!read.ok) return call.reply.tell(read.reason);
      return saving.ask({ game: taker.game, name, file: read.value }, call);
    },
  });

const listCommand = (taker: Taker, kind: string): Command =>
  defineCommand({
    ...FOR_MANAGERS,
    phraseFile: taker.game,
    name: `parlor ${kind} list`,
    options: {},
    async run(_values, { host, place, reply }): Promise<void> {
      const saved = await listCollections(host.db, place.guildId, kind);
      if (saved.length === 0)
        return reply.tell(sayOf(taker, 'none', { add: commandLink(`parlor ${kind} add`) }));
      const lines = saved.map(({ name, entries }) =>
        say('entry', { name: bold(name), size: sayOf(taker, 'size', { count: entries }) }),
      );
      const footer = say('used', { saved: saved.length, limit: MOST_SAVED });
      await reply.post({ title: sayOf(taker, 'title'), lines, footer }, 'private');
    },
  });

const removeCommand = (taker: Taker, kind: string): Command =>
  defineCommand({
    ...FOR_MANAGERS,
    phraseFile: taker.game,
    name: `parlor ${kind} remove`,
    options: { name: { ...NAME, suggest: true } },
    async run(values, call): Promise<void> {
      const name = tidy(values.name);
      if (name === '') return call.reply.tell(say('blankName'));
      return removing.ask({ game: taker.game, name }, call);
    },
    async suggest(_option, typed, { host, place }) {
      const saved = await listCollections(host.db, place.guildId, kind);
      return saved
        .filter(({ name }) => name.includes(tidy(typed)))
        .map(({ name }) => ({ value: name, label: name }));
    },
  });

export function collectionCommands({ rules, collection }: AnyGame): Command[] {
  if (!collection) return [];
  const taker = { game: rules.id, collection };
  return [addCommand, listCommand, removeCommand].map((command) => command(taker, collection.kind));
}
