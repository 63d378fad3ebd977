import { type APIInteraction, InteractionResponseType } from 'discord-api-types/v10';
import type { Language } from '../../core/language.js';
import { phrases } from '../../core/phrases.js';
import type { Screen } from '../../core/screen.js';
import type { Settings } from '../../core/settings.js';
import type { Call, Host } from '../../host/api/host.js';
import type { Reply } from '../../host/api/ports.js';
import type { Visibility } from '../../kit/interaction.js';
import { readSettings } from '../../store/servers/servers.js';
import type { MessageSender, OutgoingMessage } from '../messages/message-sender.js';
import { renderForm, shows } from '../render/message.js';
import { actedAt, callerOf, clickedMessage, isPrivate, placeOf } from './interaction.js';
import type { Responder } from './responder.js';

const say = phrases('bot');

export interface TrackedCall extends Call {
  /** Makes sure of an answer once the handler is done, since Discord may have refused the ones that it gave. */
  finish(): Promise<void>;
}

/** Turns an interaction into what handlers see of it. Undefined for one that no member made. */
export function makeCall(
  host: Host,
  sender: MessageSender,
  responder: Responder,
  interaction: APIInteraction,
): TrackedCall | undefined {
  const member = callerOf(interaction);
  if (!member) return undefined;
  const place = placeOf(interaction, member);
  const clicked = clickedMessage(interaction);
  const message = clicked && { id: clicked.id, private: isPrivate(clicked) };
  let tried: 'post' | 'update' | 'ignore' | undefined;
  let loading: Promise<Settings> | undefined;

  const settings = (): Promise<Settings> => {
    loading ??= readSettings(host.db, place.guildId, place.threadOf ?? place.channelId).then((stored) => ({
      ...stored,
      filter: { ...stored.filter, language: stored.language ?? place.language },
    }));
    return loading;
  };

  const languageFor = async (hidden: boolean): Promise<Language> =>
    hidden ? member.language : ((await settings()).language ?? place.language);

  const defer = (how: 'update' | Visibility): Promise<void> =>
    responder.defer(how).catch((error: unknown) => sender.note(error, 'defer'));

  const outgoing = (screen: Screen, language: Language, send: OutgoingMessage['send']): OutgoingMessage => ({
    screen,
    language,
    channelId: place.channelId,
    canAttach: place.botCan.attach,
    send,
  });

  const reply: Reply = {
    postedAs: responder.postedAs,
    async post(screen, visibility) {
      tried = 'post';
      const language = screen.language ?? (await languageFor(visibility === 'private'));
      // A large file can take longer to send than Discord waits for a first response.
      if (screen.download) await defer(visibility);
      const posted = await sender.post({
        ...outgoing(screen, language, (rendered) => responder.post(rendered, visibility)),
        onBlocked: visibility === 'public' ? () => reply.tell(say('blocked')) : undefined,
      });
      return typeof posted === 'string' ? undefined : posted;
    },
    async update(screen, revision, onAway) {
      tried = 'update';
      const language = screen.language ?? (await languageFor(message?.private ?? false));
      if (screen.download) await defer('update');
      const order = {
        revision,
        clicked,
        isShownBy: responder.isUpdateShownBy,
        acknowledge: () => defer('update'),
      };
      const edit = outgoing(screen, language, responder.update);
      if ((await sender.edit(message?.id ?? interaction.id, edit, order)) === 'away') await onAway?.();
    },
    async repair(screen, revision) {
      if (!clicked || sender.isCatchingUp(clicked.id, revision)) return false;
      if (shows(clicked, sender.render(screen, screen.language ?? place.language).body)) return false;
      await reply.update(screen, revision);
      return true;
    },
    async tell(content) {
      await reply.post({ content }, 'private');
    },
    async open(form) {
      tried = 'post';
      const opened = await responder
        .first(InteractionResponseType.Modal, renderForm(form, sender.reader(member.language)))
        .catch((error: unknown) => sender.note(error, 'open a form'));
      if (opened === false) await reply.tell(say('formTooLate'));
    },
    ignore() {
      tried = 'ignore';
    },
  };

  async function finish(): Promise<void> {
    if (tried === undefined) throw new Error('The handler gave no answer');
    if (tried === 'ignore' || !responder.isMemberWaiting()) return;
    // The token was saved as the way to the clicked message, which a new first response would take the place of.
    if (tried === 'update') await defer('update');
    await reply.tell(say(tried === 'update' ? 'cannotEdit' : 'cannotPost'));
  }

  const at = actedAt(interaction, host.clock.now());
  return { id: interaction.id, at, member, place, message, reply, host, settings, finish };
}
