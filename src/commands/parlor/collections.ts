import { z } from 'zod';
import { phrases } from '../../core/phrases.js';
import { bold, commandLink } from '../../core/text.js';
import { takeFile } from '../../host/actions/preview.js';
import { MOST_SAVED, removing, sayOf, type Taker, unknownFile } from '../../host/actions/saved-files.js';
import { type Command, defineCommand, defineHandler } from '../../host/api/command.js';
import { type Call, gameOf } from '../../host/api/host.js';
import type { AnyGame } from '../../kit/game.js';
import { listCollections, type SavedCollection } from '../../store/servers/collections.js';

const say = phrases('parlor');
const sayUpload = phrases('upload');

const NAME = { type: 'text', maxLength: 32, required: true } as const;
const FOR_MANAGERS = { needs: 'manageServer', isPrivate: (): boolean => true } as const;

/** Names are kept in lower case, so that `Films` and `films` are one. */
const tidy = (name: string): string =>
  name
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .toLowerCase();

const addCommand = (taker: Taker, kind: string): Command =>
  defineCommand({
    ...FOR_MANAGERS,
    phraseFile: taker.game,
    name: `parlor ${kind} add`,
    options: { name: NAME, file: { type: 'file', required: true } },
    async run(values, call): Promise<void> {
      const name = tidy(values.name);
      if (name === '') return call.reply.tell(say('blankName'));
      return takeFile(call, { to: 'save', game: taker.game, name }, values.file);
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

/** A subcommand on one of the saved files. */
const commandOnSaved = (
  taker: Taker,
  verb: string,
  run: (saved: SavedCollection, call: Call) => Promise<unknown>,
): Command =>
  defineCommand({
    ...FOR_MANAGERS,
    phraseFile: taker.game,
    name: `parlor ${taker.collection.kind} ${verb}`,
    options: { name: { ...NAME, suggest: true } },
    async run(values, call): Promise<void> {
      const name = tidy(values.name);
      if (name === '') return call.reply.tell(say('blankName'));
      const all = await listCollections(call.host.db, call.place.guildId, taker.collection.kind);
      const saved = all.find((other) => other.name === name);
      await (saved ? run(saved, call) : call.reply.tell(unknownFile(taker, name)));
    },
    async suggest(_option, typed, { host, place }) {
      const saved = await listCollections(host.db, place.guildId, taker.collection.kind);
      return saved
        .filter(({ name }) => name.includes(tidy(typed)))
        .map(({ name }) => ({ value: name, label: name }));
    },
  });

async function sendExport(taker: Taker, saved: SavedCollection, call: Call): Promise<unknown> {
  const { host, place, reply } = call;
  if (!place.botCan.attach) return reply.tell(sayUpload('export.cannotAttach'));
  const file = await taker.collection.export?.(saved, host.callFor(gameOf(host, taker.game), call));
  const stem = saved.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || saved.kind;
  const content = sayUpload('export.done', {
    name: bold(saved.name),
    size: sayOf(taker, 'size', { count: saved.entries }),
    add: commandLink(`parlor ${saved.kind} add`),
  });
  return reply.post(
    { content, download: file && { name: `${stem}.${file.extension}`, data: file.data } },
    'private',
  );
}

/** The most that Discord lets a form's field hold. */
const MOST_TYPED = 4000;

const askForMore = (taker: Taker, { name }: SavedCollection, { reply }: Call): Promise<void> =>
  reply.open({
    title: sayOf(taker, 'append.title'),
    fields: [
      {
        kind: 'paragraph',
        name: 'entries',
        label: name,
        description: sayOf(taker, 'append.about'),
        maxLength: MOST_TYPED,
        required: true,
      },
    ],
    action: { to: appendHandler.name, args: [taker.game, name] },
  });

export const appendHandler = defineHandler({
  ...FOR_MANAGERS,
  name: 'append',
  args: z.tuple([z.string(), z.string()]),
  run: ([game, name], { entries = '' }, call) =>
    takeFile(
      call,
      { to: 'append', game, name },
      { name, bytes: new Uint8Array(Buffer.from(`\ufeff${entries}`)) },
    ),
});

export function collectionCommands({ rules, collection }: AnyGame): Command[] {
  if (!collection) return [];
  const taker = { game: rules.id, collection };
  return [
    addCommand(taker, collection.kind),
    ...(collection.append ? [commandOnSaved(taker, 'append', (...args) => askForMore(taker, ...args))] : []),
    listCommand(taker, collection.kind),
    ...(collection.export ? [commandOnSaved(taker, 'export', (...args) => sendExport(taker, ...args))] : []),
    commandOnSaved(taker, 'remove', ({ name }, call) => removing.ask({ game: rules.id, name }, call)),
  ];
}
