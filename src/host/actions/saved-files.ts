// Saving and removing a server's word lists and packs, each of which asks first if it would lose something.
import { z } from 'zod';
import { derivedPhrase, phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import { bold, commandLink, type Text, type Values } from '../../core/text.js';
import { makeAsset } from '../../kit/call.js';
import { serverOf } from '../../kit/interaction.js';
import type { Collection, ReadFile } from '../../kit/member-files.js';
import {
  listCollections,
  removeCollection,
  type SavedCollection,
  saveCollection,
} from '../../store/servers/collections.js';
import { readAsset } from '../../store/sessions/assets.js';
import { type Call, dataOf, gameOf } from '../api/host.js';
import { confirmed } from './confirm.js';

const say = phrases('parlor');

/** A game that takes saved files. */
export interface Taker {
  readonly game: string;
  readonly collection: Collection;
}

export const sayOf = ({ game }: Taker, key: string, values?: Values): Text =>
  derivedPhrase(`${game}:collection.${key}`, values);

export const MOST_SAVED = 25;

const named = z.object({ game: z.string(), name: z.string() });

interface Found {
  readonly taker: Taker;
  readonly saved: SavedCollection | undefined;
  /** What goes with the saved file. */
  readonly losses: readonly Text[];
  clearTopics(): Promise<void>;
}

async function find({ game, name }: z.infer<typeof named>, call: Call): Promise<Found> {
  const { db } = call.host;
  const owner = gameOf(call.host, game);
  const { collection } = owner;
  if (!collection) throw new Error(`${game} saves no files`);
  const taker = { game, collection };
  const saved = (await listCollections(db, serverOf(call), collection.kind)).find((row) => row.name === name);
  const { storage } = dataOf(call.host, db, owner, serverOf(call));
  const topics = (collection.topics?.(name) ?? []).map((topic) => ({ ...topic, guildId: serverOf(call) }));
  async function clearTopics(): Promise<void> {
    for (const topic of topics) await storage.clear(topic);
  }
  if (!saved) return { taker, saved, losses: [], clearTopics };
  const losses = [say('entry', { name: bold(name), size: sayOf(taker, 'size', { count: saved.entries }) })];
  for (const topic of topics) {
    const count = await storage.count(topic);
    if (count > 0) losses.push(topic.loss(count));
  }
  return { taker, saved, losses, clearTopics };
}

export const unknownFile = (taker: Taker, name: string): Text =>
  sayOf(taker, 'unknown', { name: bold(name), list: commandLink(`parlor ${taker.collection.kind} list`) });

/** A saved file with more entries, and the hash of the one that it takes in. */
export async function appended(
  request: z.infer<typeof named>,
  added: ReadFile,
  call: Call,
): Promise<Result<{ readonly file: ReadFile; readonly over: string }>> {
  const { db, workers } = call.host;
  const { taker, saved } = await find(request, call);
  const { append } = taker.collection;
  if (!saved || !append) return refuse(unknownFile(taker, request.name));
  const whole = await workers.run(append, { saved: await readAsset(db, saved.asset), added: added.content });
  if (!whole.ok) return whole;
  const leftOut = [...added.leftOut, ...whole.value.leftOut];
  return ok({ file: { ...added, ...whole.value, leftOut }, over: saved.asset });
}

/** Saves a file that has been read, in the place of any of that name. Nothing is lost of the one that it is `over`. */
export const saving = confirmed({
  name: 'save-file',
  request: named.extend({
    file: z.custom<Pick<ReadFile, 'content' | 'entries' | 'notes'>>(),
    over: z.string().optional(),
  }),
  async plan({ game, name, file: { content, entries, notes }, over }, call) {
    const { db, assets } = call.host;
    const { taker, saved, losses, clearTopics } = await find({ game, name }, call);
    const { kind } = taker.collection;
    const asset = makeAsset(content);
    const isKept = saved !== undefined && [asset.hash, over].includes(saved.asset);
    const values = { name: bold(name), size: sayOf(taker, 'size', { count: entries }) };
    return ok({
      question: say('confirm.replace.ask', values),
      losses: isKept ? [] : losses,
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
        if (saved && !isKept) await clearTopics();
        const line = sayOf(taker, isKept ? 'added' : outcome, { ...values, play: commandLink(game) });
        return { tone: 'won', lines: [line, ...notes] };
      },
    });
  },
});

export const removing = confirmed({
  name: 'remove-file',
  request: named,
  async plan(request, call) {
    const { taker, saved, losses, clearTopics } = await find(request, call);
    const { kind } = taker.collection;
    const name = bold(request.name);
    if (!saved) return refuse(unknownFile(taker, request.name));
    return ok({
      question: say('confirm.remove.ask', { name }),
      losses,
      yes: say('confirm.remove.yes'),
      no: say('confirm.keep'),
      state: saved.asset,
      async apply() {
        await removeCollection(call.host.db, saved.guild_id, kind, saved.name);
        await clearTopics();
        return { content: say('removed', { name }) };
      },
    });
  },
});
