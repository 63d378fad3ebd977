// `parlor setup`: from a token to an invite link.
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { confirm, intro, isCancel, log, outro, password } from '@clack/prompts';
import { type Config, parseConfig, readEnvFile, requireToken } from '../config.js';
import { type Definition, defineCommands } from '../discord/commands/definitions.js';
import { type Admin, ENDPOINT_SET, signIn } from '../discord/rest/application.js';
import { Fatal, messageOf } from '../fatal.js';
import { featuresOf, loadGames } from '../features.js';
import { decodeText } from '../files/decode.js';
import { redact } from '../log.js';
import { registerCommands } from './deploy.js';
import { saveToken } from './env-file.js';

const ENV_FILE = '.env';
/** What a shell gives for a program that Ctrl-C stopped. */
const EXIT_CANCELLED = 130;

const PORTAL_STEPS = `Make the bot in Discord's developer portal:
1. Open https://discord.com/developers/applications
2. Press New Application, and give it a name.
3. On its Bot page, press Reset Token, then Copy.
   Leave the privileged intents off.`;

interface Account {
  readonly config: Config;
  readonly admin: Admin;
}

/** Signs in with a token as it was pasted, which may be with its name in front. */
type TryToken = (pasted: string) => Promise<Account>;

/** Whoever runs the command: a person at a terminal, or a script. */
interface Dialogue {
  account(known: string | undefined, tryToken: TryToken): Promise<Account>;
  /** Shows the facts and asks. A script is shown them, and never agrees. */
  agrees(facts: string, question: string, suggested: boolean): Promise<boolean>;
  done(text: string): void;
  warn(text: string): void;
  end(text: string): void;
}

function answered<T>(answer: T): Exclude<T, symbol> {
  if (isCancel(answer)) throw new Fatal('Stopped. Run parlor setup again to carry on.', EXIT_CANCELLED);
  return answer as Exclude<T, symbol>;
}

const person: Dialogue = {
  async account(known, tryToken) {
    intro('Parlor setup');
    const warn = (lead: string) => (error: unknown) => void log.error(lead + redact(messageOf(error), known));
    let account = known
      ? await tryToken(known).catch(warn('The token that is set did not work. '))
      : undefined;
    if (account && answered(await confirm({ message: `Keep the token of ${account.admin.name}?` })))
      return account;
    log.step(PORTAL_STEPS);
    do {
      const pasted = await password({
        message: 'Paste the token. It will not be shown.',
        validate: (text) => (text?.trim() ? undefined : 'Paste it, or press Ctrl-C to stop.'),
      });
      account = await tryToken(answered(pasted)).catch(warn(''));
    } while (!account);
    return account;
  },
  async agrees(facts, message, initialValue) {
    log.step(facts);
    return answered(await confirm({ message, initialValue }));
  },
  done: log.success,
  warn: log.warn,
  end(text) {
    outro('Ready.');
    // Outside the frame, whose border would be copied with a long link.
    console.log(text);
  },
};

const script: Dialogue = {
  async account(known, tryToken) {
    const token = decodeText(await buffer(process.stdin)).trim() || known;
    if (token) return tryToken(token);
    throw new Fatal(
      `No token came on standard input: run parlor setup in a terminal, or as "parlor setup < token.txt".\n${PORTAL_STEPS}`,
    );
  },
  async agrees(facts) {
    console.log(facts);
    return false;
  },
  done: (text) => console.log(text),
  warn: (text) => console.log(text),
  end: (text) => console.log(text),
};

async function setPortal({ admin }: Account, dialogue: Dialogue): Promise<void> {
  if (admin.hasEndpoint) dialogue.warn(ENDPOINT_SET);
  if (admin.portalChanges.length === 0) return dialogue.done("The portal's settings are right.");
  const facts = ['To change in the developer portal:', ...admin.portalChanges].join('\n- ');
  if (!(await dialogue.agrees(facts, 'Make these changes now?', true)))
    return dialogue.warn(
      'The portal is unchanged. Change it yourself, or let parlor setup do so in a terminal.',
    );
  await admin.changePortal().then(
    () => dialogue.done("Changed the portal's settings."),
    (error: unknown) =>
      dialogue.warn(`The portal is unchanged (${messageOf(error)}): make those changes there yourself.`),
  );
}

/** Registering replaces every command, so the token of a bot that runs another program is asked about first. */
async function checkUnused(
  { admin }: Account,
  ours: readonly Definition[],
  dialogue: Dialogue,
): Promise<void> {
  const others = await admin.commandsBesides(ours);
  const facts = `${admin.name} has commands that are not Parlor's: ${others.join(', ')}.
Parlor would remove them. To keep both, see docs/mounting.md.`;
  if (others.length > 0 && !(await dialogue.agrees(facts, 'Remove them?', false)))
    throw new Fatal(
      'Nothing was changed: use the token of a new application, or remove them with "parlor deploy --clear".',
    );
}

export async function setup(): Promise<void> {
  const dialogue = process.stdin.isTTY ? person : script;
  const variables = { ...readEnvFile(ENV_FILE), ...process.env };
  // A wrong setting is reported before anyone is asked for a token.
  const { plugins } = parseConfig({ ...variables, DISCORD_TOKEN: undefined });
  const definitions = defineCommands(featuresOf(await loadGames(plugins)));
  const account = await dialogue.account(variables.DISCORD_TOKEN, async (pasted) => {
    const config = parseConfig({ ...variables, DISCORD_TOKEN: pasted.replace(/^\s*DISCORD_TOKEN\s*=/i, '') });
    return { config, admin: await signIn(config) };
  });
  const token = requireToken(account.config);
  dialogue.done(`Discord takes the token: this is ${account.admin.name}.`);
  await checkUnused(account, definitions, dialogue);
  await saveToken(ENV_FILE, token);
  dialogue.done(`Saved it in ${resolve(ENV_FILE)}, for you alone to read.`);
  if (process.env.DISCORD_TOKEN?.includes(token) === false)
    dialogue.warn('DISCORD_TOKEN is also set in the environment, which wins over that file: unset it.');
  await setPortal(account, dialogue);
  dialogue.done(await registerCommands(account.admin, account.config, definitions));
  dialogue.end(
    `1. Add the bot to your server:\n   ${account.admin.invite}\n2. Start it with "parlor start", or "npm start" in a clone.\n3. Type /help in a channel.`,
  );
}
