import type { Logger } from 'pino';
import type { Language } from '../../core/language.js';
import { phrases } from '../../core/phrases.js';
import type { Screen } from '../../core/screen.js';
import type { Posted } from '../../core/session.js';
import { joined, type Text } from '../../core/text.js';
import type { Undelivered } from '../../host/api/ports.js';
import { Busy } from '../../host/runtime/limits.js';
import type { Tasks } from '../../host/runtime/queues.js';
import type { Reader } from '../../text/render.js';
import { type Message, type MessageFile, renderMessage } from '../render/message.js';
import { type Api, requestFor, requestOwnMessage } from '../rest/api.js';
import { failureOf } from '../rest/error-codes.js';
import { type Edit, type MessageWriter, makeMessageWriter } from './message-writer.js';
import type { Pictures } from './pictures.js';

const say = phrases('bot');

/** How long a message waits for its picture to be drawn. */
const PICTURE_WAIT_MS = 150;

export interface OutgoingMessage {
  readonly screen: Screen;
  readonly language: Language;
  readonly channelId: string;
  readonly canAttach: boolean;
  /** Called, in place of sending it again with members' words hidden, if AutoMod blocks it. */
  onBlocked?(): Promise<void>;
  /** Makes the request, and says how the message can be reached afterwards. Undefined means that there is no way. */
  send(message: Message): Promise<Posted | undefined>;
}

/** Gets screens to Discord, with their pictures, and deals with Discord's refusals. */
export interface MessageSender extends Pick<MessageWriter, 'isCatchingUp' | 'drain'> {
  /** The message as it is without a picture. Throws if it breaks one of Discord's limits. */
  render(screen: Screen, language: Language): Message;
  post(outgoing: OutgoingMessage): Promise<Posted | Undelivered>;
  edit(
    messageId: string,
    outgoing: OutgoingMessage,
    order: Omit<Edit, 'send'>,
  ): Promise<Undelivered | undefined>;
  reader(language: Language, screen?: Screen): Reader;
  /** Logs a failed request, loudly only if the fault is ours. */
  note(error: unknown, what: string): undefined;
}

interface Parts {
  readonly api: Api;
  readonly pictures: Pictures;
  readonly commandIds: ReadonlyMap<string, string>;
  readonly commandNames: ReadonlyMap<string, string>;
  readonly tasks: Tasks;
  readonly log: Logger;
}

const withNote = (screen: Screen, note: Text): Screen => ({
  ...screen,
  content: screen.content === undefined ? note : joined([screen.content, note], '\n'),
});

const withoutDownload = (screen: Screen): Screen =>
  screen.download ? withNote({ ...screen, download: undefined }, say('cannotAttach')) : screen;

export function undeliveredBy(error: unknown): Undelivered {
  const failure = failureOf(error);
  return failure === 'gone' || failure === 'away' ? failure : 'refused';
}

export function makeMessageSender({
  api,
  pictures,
  commandIds,
  commandNames,
  tasks,
  log,
}: Parts): MessageSender {
  const writer = makeMessageWriter(api.clock);
  /** A board is rendered before its session is saved, and sent after. */
  const rendered = new WeakMap<Screen, { readonly language: Language; readonly message: Message }>();

  const reader: MessageSender['reader'] = (language, screen) => ({
    language,
    names: screen?.names,
    boardLanguage: screen?.boardLanguage,
    commandIds,
    commandNames,
    report: (flaw) => log.error({ flaw }, 'A screen is flawed'),
  });

  const note: MessageSender['note'] = (err, what) => {
    const failure = failureOf(err);
    if (failure === 'gone') log.debug(`Could not ${what}, as its message or channel was deleted`);
    else log[failure === 'ourBug' ? 'error' : 'warn']({ err }, `Could not ${what}`);
    return undefined;
  };

  function render(screen: Screen, language: Language): Message {
    const known = rendered.get(screen);
    if (known?.language === language) return known.message;
    const message = renderMessage(screen, undefined, reader(language, screen));
    rendered.set(screen, { language, message });
    return message;
  }

  /** Sends the screen, and once more with less in it if a file or a member's words were what Discord refused. */
  async function sendWith(
    outgoing: OutgoingMessage,
    picture: MessageFile | undefined,
  ): Promise<Posted | Undelivered> {
    const screen = outgoing.canAttach ? outgoing.screen : withoutDownload(outgoing.screen);
    const read = reader(outgoing.language, screen);
    const message = picture ? renderMessage(screen, picture, read) : render(screen, outgoing.language);
    // A WeakMap's values outlive the quick collections, even when their keys are gone.
    rendered.delete(outgoing.screen);
    const sendLess = async (error: unknown): Promise<Posted | undefined> => {
      const failure = failureOf(error);
      if (failure === 'filtered' && outgoing.onBlocked) return outgoing.onBlocked().then(() => undefined);
      if (failure === 'filtered')
        return outgoing.send(
          renderMessage(withNote(screen, say('filtered')), picture, { ...read, masked: true }),
        );
      if (message.files.length === 0 || (failure !== 'file' && failure !== 'denied')) throw error;
      return outgoing.send(renderMessage(withoutDownload(screen), undefined, read));
    };
    try {
      return (await outgoing.send(message).catch(sendLess)) ?? 'refused';
    } catch (error) {
      note(error, 'show a screen');
      return undeliveredBy(error);
    }
  }

  /** Edits in a picture that was drawn too late to go with its message. */
  async function addPicture(
    outgoing: OutgoingMessage,
    posted: Posted,
    picture: MessageFile,
  ): Promise<undefined> {
    const { screen, language, channelId } = outgoing;
    const message = renderMessage(screen, picture, reader(language, screen));
    await requestOwnMessage(api, 'patch', channelId, posted, requestFor(message)).catch((error: unknown) =>
      note(error, 'add a picture'),
    );
  }

  async function withinWait<T>(work: Promise<T>): Promise<T | 'late'> {
    let cancel = (): void => {};
    const late = new Promise<'late'>((resolve) => {
      cancel = api.clock.after(PICTURE_WAIT_MS, () => resolve('late'));
    });
    return Promise.race([work, late]).finally(cancel);
  }

  async function deliver(outgoing: OutgoingMessage, isNew: boolean): Promise<Posted | Undelivered> {
    const { screen, language, canAttach } = outgoing;
    if (!screen.picture || screen.picture.kind === 'link' || !canAttach) return sendWith(outgoing, undefined);
    const drawing = pictures(screen.picture, reader(language, screen)).catch((err: unknown) => {
      log[err instanceof Busy ? 'warn' : 'error']({ err }, 'Could not get a picture');
      return undefined;
    });
    // A file that ships with the bot is always waited for, so that a board's buttons stay where they are.
    const ready = screen.picture.kind === 'file' ? await drawing : await withinWait(drawing);
    const posted = await sendWith(outgoing, ready === 'late' ? undefined : ready);
    if (ready !== 'late' || typeof posted === 'string' || posted.messageId === null) return posted;
    const id = posted.messageId;
    const whenQuiet = writer.follow(id, isNew);
    tasks.run(async () => {
      const picture = await drawing;
      if (picture)
        whenQuiet(() =>
          tasks.run(() => writer.write(id, { send: () => addPicture(outgoing, posted, picture) })),
        );
    });
    return posted;
  }

  return {
    render,
    reader,
    note,
    isCatchingUp: writer.isCatchingUp,
    drain: writer.drain,
    post: (outgoing) => deliver(outgoing, true),
    edit: (messageId, outgoing, order) =>
      writer.write(messageId, {
        ...order,
        // A picture that is late follows its edit, and would undo one that had passed it.
        isShownBy:
          outgoing.screen.picture && 'painter' in outgoing.screen.picture ? undefined : order.isShownBy,
        async send() {
          const posted = await deliver(outgoing, false);
          return typeof posted === 'string' ? posted : undefined;
        },
      }),
  };
}
