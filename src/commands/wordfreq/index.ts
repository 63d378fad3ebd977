import { phrases } from '../../core/phrases.js';
import { defineHandler, type Feature } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { type Look, REPORT, reportArgs, toReport } from './address.js';
import { countWordsCommand, textHandler, wordfreqCommand } from './command.js';
import { LISTS } from './count/common.js';
import { respell } from './count/spelling.js';
import { listedWords } from './count/words.js';
import { csvFor, loadReport, type Report, saveIgnoring, screenFor } from './report.js';
import { ignoreForm } from './screen/controls.js';

const say = phrases('wordfreq');

const MOST_IGNORED = 1000;

/** A public report follows its owner alone. Anyone else gets a private copy, which then follows them. */
async function show(report: Report, look: Look, call: Call): Promise<void> {
  const screen = await screenFor(report, look, call);
  if (call.message?.private || call.member.id === report.ownerId) await call.reply.update(screen);
  else await call.reply.post(screen, 'private');
}

async function ignore(typed: string, report: Report, look: Look, call: Call): Promise<void> {
  const words = listedWords(respell(typed, report.list));
  if (words.length === 0) return call.reply.tell(say('refuse.nothingToIgnore'));
  if (new Set([...report.ignored, ...words]).size > MOST_IGNORED)
    return call.reply.tell(say('refuse.tooManyIgnored', { limit: MOST_IGNORED }));
  return show(await saveIgnoring(call, report, words), look, call);
}

async function sendCsv(report: Report, look: Look, call: Call): Promise<void> {
  const data = await csvFor(report, look, call);
  await call.reply.post({ content: say('csv'), download: { name: 'word-counts.csv', data } }, 'private');
}

const reportHandler = defineHandler({
  name: REPORT,
  args: reportArgs,
  async run([action, id, view, page, hideCommon, list], { stopwords = '', choice }, call): Promise<void> {
    const report = await loadReport(call.host, id);
    if (!report) return call.reply.tell(say('refuse.expired'));
    const look = { view, page, hideCommon, list: LISTS.find((it) => it === choice) ?? list };
    if (action === 'ask') return call.reply.open(ignoreForm(toReport('ignore', id, look)));
    if (action === 'ignore') return ignore(stopwords, report, look, call);
    return action === 'csv' ? sendCsv(report, look, call) : show(report, look, call);
  },
});

export const wordfreq: Feature = {
  commands: [wordfreqCommand],
  handlers: [textHandler, reportHandler],
  messageCommands: [countWordsCommand],
};
