import type { APIAttachment } from 'discord-api-types/v10';
import type { MessageBody } from './checks/message.js';
import { distinct } from './checks/parse.js';
import { refuse, refuseField } from './errors.js';
import type { MessageFile, Upload } from './model.js';
import { FILE_SIZE_LIMIT, type World } from './world.js';

/** A request's `files[n]` parts, by n. */
export type Parts = ReadonlyMap<string, Upload>;

const KEPT_UPLOADS = 200;
const CONTENT_TYPES: Readonly<Record<string, string>> = {
  png: 'image/png',
  gif: 'image/gif',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  webp: 'image/webp',
  txt: 'text/plain; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
  json: 'application/json; charset=utf-8',
};

function makeFile(world: World, { name, data, contentType }: Upload): MessageFile {
  const guessed = CONTENT_TYPES[name.split('.').at(-1)?.toLowerCase() ?? ''] ?? 'application/octet-stream';
  return { id: world.nextId(), name, data, contentType: contentType || guessed, description: undefined };
}

/** Without a list, old files stay and new ones are appended; a list is the complete final set. */
export function resolveFiles(
  world: World,
  old: readonly MessageFile[],
  list: MessageBody['attachments'],
  parts: Parts,
): MessageFile[] {
  if ([...parts.values()].some(({ data }) => data.length > FILE_SIZE_LIMIT)) refuse(50045);
  if (list && !distinct(list.map(({ id }) => id))) refuseField(['attachments'], 'An id is used twice');
  const files = list?.map(({ id, filename, description }, at) => {
    const part = parts.get(id);
    const file = part
      ? makeFile(world, { ...part, name: filename ?? part.name })
      : old.find((it) => it.id === id);
    if (!file) return refuseField(['attachments', at], 'Attachment data not found');
    return { ...file, description: description ?? file.description };
  }) ?? [...(list === null ? [] : old), ...[...parts.values()].map((part) => makeFile(world, part))];
  if (files.length > 10 || parts.size > 10) refuse(30015);
  return files;
}

export function attachmentPayload(world: World, file: MessageFile): APIAttachment {
  const url = `${world.origin}/attachments/${file.id}/${encodeURIComponent(file.name)}?ex=0&is=0&hm=0`;
  return {
    id: file.id,
    filename: file.name,
    size: file.data.length,
    content_type: file.contentType,
    url,
    proxy_url: url,
    ...(file.description === undefined ? {} : { description: file.description }),
  };
}

/** Puts a member's file where the bot can download it. */
export function hostUpload(world: World, upload: Upload): APIAttachment {
  const file = makeFile(world, upload);
  if (!upload.missing) world.uploads.set(file.id, file);
  const [oldest] = world.uploads.keys();
  if (oldest && world.uploads.size > KEPT_UPLOADS) world.uploads.delete(oldest);
  // Discord keeps only plain characters in a file's name, and gives the rest as its title.
  const name = upload.name.replaceAll(' ', '_').replace(/[^\w.-]/g, '');
  const payload = attachmentPayload(world, { ...file, name });
  return {
    ...payload,
    ...(name !== upload.name && { title: upload.name.replace(/\.\w+$/, '') }),
    url: upload.redirected ? payload.url.replace('/attachments/', '/moved/attachments/') : payload.url,
    size: upload.size ?? upload.data.length,
    ephemeral: true,
  };
}
