import { hostUpload } from '../files.js';
import type { Channel, Member, Role, Upload } from '../model.js';
import { channelPayload, membershipPayload, rolePayload, userPayload } from '../payloads.js';
import { appPermissions } from '../permissions.js';
import type { World } from '../world.js';

export type Entity = Member | Channel | Role | Upload;

/** Collects the records behind the ids in an interaction's data. */
export interface Resolver {
  idOf(entity: Entity): string;
  payload(): object;
}

export function makeResolver(world: World, where: Channel): Resolver {
  const resolved: Record<string, Record<string, object>> = {};
  function add(kind: string, id: string, payload: object): string {
    resolved[kind] = { ...resolved[kind], [id]: payload };
    return id;
  }
  return {
    idOf(entity) {
      if ('data' in entity) {
        const attachment = hostUpload(world, entity);
        return add('attachments', attachment.id, attachment);
      }
      if ('type' in entity)
        return add('channels', entity.id, {
          ...channelPayload(world, entity),
          app_permissions: String(appPermissions(entity)),
        });
      if ('mentionable' in entity) return add('roles', entity.id, rolePayload(entity));
      if (where.guild) add('members', entity.id, membershipPayload(entity, where.guild));
      return add('users', entity.id, userPayload(entity));
    },
    payload: () => (Object.keys(resolved).length > 0 ? { resolved } : {}),
  };
}
