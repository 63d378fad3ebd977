import { LANGUAGES } from '../../core/language.js';
import { phrases } from '../../core/phrases.js';
import type { Field } from '../../core/screen.js';
import { channelName, joined } from '../../core/text.js';
import { defineCommand } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { serverOf } from '../../kit/interaction.js';
import { channelLanguages, saveChannelLanguage } from '../../store/servers/servers.js';

const say = phrases('parlor');

const MOST_LISTED = 15;

export const channelCommand = defineCommand({
  name: 'parlor channel',
  options: { language: { type: 'choice', choices: ['default', ...LANGUAGES] } },
  examples: ['language:es'],
  needs: 'manageServer',
  isPrivate: () => true,
  async run({ language }, call): Promise<void> {
    const { host, place, reply } = call;
    const id = place.threadOf ?? place.channelId;
    if (language)
      await saveChannelLanguage(host.db, serverOf(call), id, language === 'default' ? null : language);
    const own = (await channelLanguages(host.db, serverOf(call))).find((channel) => channel.id === id);
    const channel = channelName(id);
    await reply.tell(
      own
        ? say('channel.own', { channel, language: say(`language.${own.language}`) })
        : say('channel.usual', { channel }),
    );
  },
});

export async function channelFields(call: Call): Promise<Field[]> {
  const channels = await channelLanguages(call.host.db, serverOf(call));
  if (channels.length === 0) return [];
  const lines = channels
    .slice(0, MOST_LISTED)
    .map(({ id, language }) => joined([channelName(id), say(`language.${language}`)]));
  const more = channels.length > MOST_LISTED ? [joined(['+', channels.length - MOST_LISTED], '')] : [];
  return [{ name: say('channel.field'), value: joined([...lines, ...more], '\n') }];
}
