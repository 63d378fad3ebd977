import { phrases } from '../../core/phrases.js';
import { bold, commandLink } from '../../core/text.js';
import { MOST_SAVED, removing, saving, sayOf, type Taker } from '../../host/actions/saved-files.js';
import { type Command, defineCommand } from '../../host/api/command.js';
import { gameOf } from '../../host/api/host.js';
import type { AnyGame } from '../../kit/game.js';
import { listCollections } from '../../store/servers/collections.js';

const say = phrases('parlor');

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
      const read = await taker.collection.read(
        values.file,
        call.host.callFor(gameOf(call.host, taker.game), call),
        name,
      );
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
