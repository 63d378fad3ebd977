// **Tell me what it was**, `/parlor pack reset` and `/parlor pack export`.

import { z } from 'zod';
import { phrases } from '../../../core/phrases.js';
import { ok, refuse } from '../../../core/result.js';
import { button } from '../../../core/screen.js';
import { bold, commandLink, small, type Text } from '../../../core/text.js';
import type { AsideHandler, Confirmation, GameCall } from '../../../kit/index.js';
import { defineCommand, defineHandler, makeCsv, serverOf } from '../../../kit/index.js';
import { oneLine } from '../channel/moves.js';
import type { LoadedPack } from '../hand-over.js';
import { otherStages, stageOf } from '../hand-over.js';
import { FIRM_YES, itemAt, LIMITS, levelAt, type Pack } from '../packs/pack.js';
import {
  findOffer,
  type Offer,
  offersFor,
  offerWithId,
  PACK_COMMAND,
  packId,
  unknownPack,
} from '../packs/pack-catalog.js';
import { say } from '../phrases.js';
import type { ThinkView } from '../rules.js';
import { meantEntry, revealLines } from '../screen/reveal.js';
import { fileStem, packName } from '../screen/roster.js';
import { votesFrom } from './lessons.js';
import { propose } from './proposals.js';
import { loaded, serverCopy, teach, topicOf } from './server-copy.js';

/** Anyone may try a name, but only the player's teaches, or is proposed. */
export const reveal: AsideHandler = async (session, shown, { name = '' }, call) => {
  const { member, reply } = call;
  const { past, player } = shown as ThinkView;
  const typed = oneLine(name);
  if (typed === '' || session.asset === null) return reply.tell(say('reveal.blank'));
  const asset = (await call.parsedAsset(session.asset)) as LoadedPack;
  const readings = [stageOf(asset, past), ...otherStages(asset, past)].map(
    ({ linked, indexed, evidence }) => {
      const played = { ...evidence, pack: indexed.pack, player };
      return { linked, played, match: meantEntry(played, typed) };
    },
  );
  const { linked, played, match } =
    readings.find((one) => one.match?.likeness === 'exact') ?? itemAt(readings, 0);
  const votes = votesFrom(played.pack, played.answers);

  async function keep(): Promise<Text | undefined> {
    if (match?.likeness !== 'exact') return propose(call, session, { entry: typed, votes, linked });
    const entry = itemAt(played.pack.entries, match.entry).text;
    return (await teach(call, session, { entry, votes, linked })) ? say('reveal.learned') : undefined;
  }

  const kept = member.id === player && (await keep());
  const lines = [...revealLines(played, typed, match), ...(kept ? ['', small(kept)] : [])];
  await reply.post({ lines, names: session.names, boardLanguage: session.language }, 'private');
};

export const resetting: Confirmation<string> = {
  name: 'reset-pack',
  request: z.string(),
  async plan(typed, call) {
    const offer = findOffer(await offersFor(call), typed);
    if (!offer) return refuse(unknownPack(typed));
    const name = bold(packName(offer));
    const topic = { name: topicOf(offer), guildId: serverOf(call) };
    const count = await call.storage.count(topic);
    if (count === 0) return refuse(say('reset.nothing', { name }));
    const ask = phrases('parlor');
    return ok({
      question: ask('confirm.forget.ask', { name }),
      losses: [ask('confirm.lessons', { count })],
      yes: ask('confirm.forget.yes'),
      no: ask('confirm.keep'),
      state: offer.saved,
      async apply() {
        await call.storage.clear(topic);
        return { content: say('reset.done', { name }) };
      },
    });
  },
};

export const resetCommand = defineCommand({
  ...PACK_COMMAND,
  name: 'parlor pack reset',
  run: ({ name }, call) => call.confirm(resetting, name),
});

const SHEET = 'guess-sheet';

/** The server's copy as one pack, with the rates that it has learned. */
async function wholePack(call: GameCall, offer: Offer): Promise<Pack> {
  const { pack, columns } = await loaded(call, await serverCopy(call, offer, false));
  const questions = pack.questions.map((question, at) => ({ ...question, slips: itemAt(columns, at).slips }));
  return { ...pack, questions };
}

export const exportCommand = defineCommand({
  ...PACK_COMMAND,
  name: 'parlor pack export',
  async run({ name }, call): Promise<void> {
    const offer = findOffer(await offersFor(call), name);
    if (!offer) return call.reply.tell(unknownPack(name));
    const pack = await wholePack(call, offer);
    const fitsSheet = pack.entries.length <= LIMITS.entries && pack.questions.length <= LIMITS.questions;
    const asSheet = button({ to: SHEET, args: [packId(offer)] }, { label: say('export.asSheet') });
    await call.reply.post(
      {
        content: say('export.done', { name: bold(packName(offer)), add: commandLink('parlor pack add') }),
        download: { name: `${fileStem(offer)}.json`, data: new TextEncoder().encode(JSON.stringify(pack)) },
        rows: fitsSheet ? [[asSheet]] : [],
      },
      'private',
    );
  },
});

function sheetCell(cell: string): string {
  const level = levelAt(cell, 0);
  if (level % FIRM_YES === 0) return level === 0 ? 'no' : 'yes';
  return cell === '?' ? 'maybe' : `${Math.round((100 * level) / FIRM_YES)}%`;
}

export const sheetHandler = defineHandler({
  name: SHEET,
  args: z.tuple([z.string()]),
  needs: 'manageServer',
  async run([id], _inputs, call): Promise<void> {
    const offer = await offerWithId(call, id);
    if (!offer) return call.reply.tell(say('edit.gone'));
    const { questions, entries } = await wholePack(call, offer);
    const data = makeCsv([
      ['name', 'other names', 'emoji', 'picture', ...questions.map(({ text }) => text)],
      ...entries.map(({ text, aliases = [], emoji = '', picture = '', cells }) => [
        text,
        aliases.join(', '),
        emoji,
        picture.startsWith('https://') ? picture : '',
        ...[...cells].map(sheetCell),
      ]),
    ]);
    const download = { name: `${fileStem(offer)}.csv`, data };
    await call.reply.post({ content: say('export.sheet'), download }, 'private');
  },
});
