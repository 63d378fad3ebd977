import { z } from 'zod';
import type { Screen } from '../../core/screen.js';
import { defineCommand, defineHandler, type Feature } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { serverOf } from '../../kit/interaction.js';
import { readReport } from './report.js';
import { ACTIVITY, activityScreen } from './screen.js';

async function screenFor(call: Call, kind?: string): Promise<Screen> {
  const { db, clock, games } = call.host;
  return activityScreen(await readReport(db, serverOf(call), clock.now()), games, call.member.language, kind);
}

const activityCommand = defineCommand({
  name: 'parlor activity',
  phraseFile: 'activity',
  options: {},
  needs: 'manageServer',
  isPrivate: () => true,
  async run(_values, call): Promise<void> {
    await call.reply.post(await screenFor(call), 'private');
  },
});

const kindHandler = defineHandler({
  name: ACTIVITY,
  args: z.literal('kind'),
  needs: 'manageServer',
  async run(_args, { choice }, call): Promise<void> {
    await call.reply.update(await screenFor(call, choice));
  },
});

export const activity: Feature = { commands: [activityCommand], handlers: [kindHandler] };
