import { z } from 'zod';
import { phrases } from '../../core/phrases.js';
import { type Address, button, type Screen } from '../../core/screen.js';
import { small } from '../../core/text.js';
import { defineCommand, defineHandler, type Feature } from '../../host/api/command.js';
import { DAYS_KEPT_AFTER_REMOVAL, DAYS_KEPT_IDLE } from '../../host/timers/prune.js';
import { exportFile } from './export.js';
import { clearBoardJob, forget } from './forget.js';

const say = phrases('privacy');

const PRIVACY = 'privacy';

/** No address names a member: each button acts on whoever pressed it. */
const action = z.enum(['show', 'export', 'askDelete', 'delete']);

const to = (args: z.infer<typeof action>): Address => ({ to: PRIVACY, args });

const DAYS = { removed: DAYS_KEPT_AFTER_REMOVAL, idle: DAYS_KEPT_IDLE };

const WHAT_IS_KEPT: Screen = {
  title: say('title'),
  lines: [
    ...(['games', 'records', 'saved', 'counts'] as const).map((part) => say(`kept.${part}`, DAYS)),
    small(say('use')),
  ],
  rows: [
    [
      button(to('export'), { label: say('export.button') }),
      button(to('askDelete'), { label: say('delete.button'), style: 'danger' }),
    ],
  ],
};

const DELETE_QUESTION: Screen = {
  content: say('delete.ask'),
  rows: [
    [
      button(to('delete'), { label: say('delete.yes'), style: 'danger', ignoresDoubleTap: true }),
      button(to('show'), { label: say('delete.no') }),
    ],
  ],
};

const privacyCommand = defineCommand({
  name: PRIVACY,
  options: {},
  isPrivate: () => true,
  async run(_values, { reply }): Promise<void> {
    await reply.post(WHAT_IS_KEPT, 'private');
  },
});

const privacyHandler = defineHandler({
  name: PRIVACY,
  args: action,
  async run(args, _inputs, { host, member, reply }): Promise<void> {
    switch (args) {
      case 'show':
        return reply.update(WHAT_IS_KEPT);
      case 'export':
        await reply.post(
          { content: say('export.done'), download: await exportFile(host, member.id) },
          'private',
        );
        return;
      case 'askDelete':
        return reply.update(DELETE_QUESTION);
      case 'delete':
        await forget(host, member);
        return reply.update({ content: say('delete.done') });
    }
  },
});

export const privacy: Feature = {
  commands: [privacyCommand],
  handlers: [privacyHandler],
  jobs: [clearBoardJob],
};
