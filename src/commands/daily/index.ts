// The daily word. A try is a private game on the day's word, with a row beside it that makes it the only one.
import { defineHandler, type Feature } from '../../host/api/command.js';
import { noteDeletedTries } from '../../store/daily/tries.js';
import { DAILY, dailyArgs } from './address.js';
import { morningJob } from './morning.js';
import { dailyCommand, playDaily } from './play.js';
import { dailyParent } from './result.js';
import { dailyFields, setupCommand, zoneHandler } from './setup.js';
import { share } from './share.js';

const dailyHandler = defineHandler({
  name: DAILY,
  args: dailyArgs,
  run(args, _inputs, call): Promise<void> {
    if (args[0] === 'share') return share(call, args[1], args[2]);
    return playDaily(call, args[0] === 'play' ? args[1] : undefined);
  },
});

export const daily: Feature = {
  commands: [dailyCommand, setupCommand],
  handlers: [dailyHandler, zoneHandler],
  parents: [dailyParent],
  jobs: [morningJob],
  forget: ({ db, clock }, member) => noteDeletedTries(db, member.id, clock.now()),
  settingsFields: dailyFields,
};
