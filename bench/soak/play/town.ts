import { ChannelType, PermissionFlagsBits } from 'discord-api-types/v10';
import {
  BOT_PERMISSIONS,
  type Channel,
  type Emulator,
  type Guild,
  MEMBER_PERMISSIONS,
  type Member,
} from '../../../src/playground/emulator/index.js';
import { range } from '../../support/tasks.js';

/** A channel and its regulars. When the channel is deleted, they get another like it. */
export interface Place {
  channel: Channel;
  readonly members: readonly Member[];
}

export interface Town {
  readonly places: readonly Place[];
  /** Places on a 30-second clock that are kept for games left idle. */
  readonly bedrooms: readonly Place[];
  /** Places with a crowd. */
  readonly halls: readonly Place[];
  /** Places that are kept for tournaments and for races. Their first member is a moderator. */
  readonly arenas: readonly Place[];
  /** A manager in each server that is to have that clock. */
  readonly offices: readonly Place[];
}

const REGULARS = 5;
const BEDROOMS = 14;
const ARENAS = 6;
const CROWD = 40;
const PERMISSIONS_LOST_MS = 3000;

function mendAfterFaults(discord: Emulator, places: readonly Place[]): void {
  discord.on('fault', (name, interaction) => {
    void interaction?.answered.then(() => {
      const { channel } = interaction;
      const place = name === 'deleteChannel' && places.find((it) => it.channel === channel);
      if (place) {
        const { guild, parent, type } = channel;
        place.channel = discord.addChannel({ guild, parent, type });
      }
      if (name === 'losePermissions') setTimeout(mend, PERMISSIONS_LOST_MS, channel).unref();
    });
  });
}

export function mend(channel: Channel): void {
  channel.botPermissions = BOT_PERMISSIONS;
  channel.archived = false;
}

/** `size` places in servers that have the bot, and a few of each other kind. */
export function makeTown(discord: Emulator, size: number): Town {
  let members = 0;
  const placeIn = (channel: Partial<Channel>, regulars = REGULARS, powers = 0n): Place => ({
    channel: discord.addChannel(channel),
    members: range(regulars).map((seat) =>
      discord.addMember({
        name: `p${++members}`,
        permissions: MEMBER_PERMISSIONS | (seat === 0 ? powers : 0n),
      }),
    ),
  });
  const thread = (guild: Guild): Partial<Channel> => ({
    guild,
    // The bot is no member of a private thread, so only tokens reach a board there.
    type: guilds.indexOf(guild) % 2 === 0 ? ChannelType.PublicThread : ChannelType.PrivateThread,
    parent: discord.addChannel({ guild }),
  });
  const guilds = range(Math.ceil(size / 4)).map(() => discord.addGuild());
  const hurried = guilds.filter((_, index) => index % 2 === 0);
  const places = [
    ...guilds.flatMap((guild) => [
      placeIn({ guild }),
      placeIn({ guild }),
      placeIn({ guild }, REGULARS, PermissionFlagsBits.ManageMessages),
      placeIn(thread(guild)),
    ]),
    ...hurried.flatMap(() => [
      placeIn({ guild: discord.addGuild({ installed: false }) }),
      placeIn({ type: ChannelType.GroupDM }, 3),
      placeIn({ type: ChannelType.DM }, 1),
    ]),
  ];
  const bedrooms = range(BEDROOMS).map((index) => placeIn({ guild: hurried[index % hurried.length] }, 3));
  const halls = guilds.slice(0, 2).map((guild) => placeIn({ guild }, CROWD));
  const arenas = guilds
    .slice(0, ARENAS)
    .map((guild) => placeIn({ guild }, REGULARS, PermissionFlagsBits.ManageMessages));
  mendAfterFaults(discord, [...places, ...bedrooms, ...halls, ...arenas]);
  const offices = hurried.map((guild) => placeIn({ guild }, 1, PermissionFlagsBits.ManageGuild));
  return { places, bedrooms, halls, arenas, offices };
}
