import type { Action, EncodedFile, Outcome, Update } from '../protocol.js';

const RECONNECT_MS = 1000;
const FILE_SIZE_LIMIT = 10 * 1024 * 1024;

export function listen(onUpdate: (update: Update) => void, onLost: () => void): void {
  const socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = ({ data }) => onUpdate(JSON.parse(data));
  socket.onclose = () => {
    onLost();
    setTimeout(listen, RECONNECT_MS, onUpdate, onLost);
  };
}

export async function post(action: Action): Promise<Outcome> {
  try {
    const headers = { 'content-type': 'application/json' };
    return await (await fetch('/act', { method: 'POST', headers, body: JSON.stringify(action) })).json();
  } catch {
    return { error: 'The playground is not running.' };
  }
}

export function encodeFile(file: File): Promise<EncodedFile> {
  return new Promise((resolve, reject) => {
    if (file.size > FILE_SIZE_LIMIT) throw new Error(`${file.name} is over Discord's limit of 10 MiB.`);
    const reader = new FileReader();
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.onload = () => {
      resolve({
        name: file.name,
        contentType: file.type,
        base64: String(reader.result).split('base64,')[1] ?? '',
      });
    };
    reader.readAsDataURL(file);
  });
}
