import type { APIEmbed, APIEmbedField } from 'discord-api-types/v10';
import type { JSX } from 'preact';
import type { PageFile } from '../../protocol.js';
import { Media } from './files.js';
import { Link, Markdown } from './markdown.js';
import { Timestamp } from './timestamp.js';

export function accent(color: number | null | undefined): { borderLeftColor?: string } {
  return color ? { borderLeftColor: `#${color.toString(16).padStart(6, '0')}` } : {};
}

function fieldRows(fields: readonly APIEmbedField[], width: number): APIEmbedField[][] {
  const rows: APIEmbedField[][] = [];
  for (const field of fields) {
    const row = rows.at(-1);
    if (field.inline && row?.[0]?.inline && row.length < width) row.push(field);
    else rows.push([field]);
  }
  return rows;
}

interface Props {
  readonly embed: APIEmbed;
  readonly files: readonly PageFile[];
}

export function Embed({ embed, files }: Props): JSX.Element {
  const { author, title, url, description, fields, image, thumbnail, footer, timestamp } = embed;
  const heading = title && <Markdown text={title} place="title" />;
  return (
    <div class={image ? 'embed with-image' : 'embed'} style={accent(embed.color)}>
      <div class="embed-text">
        {author && (
          <div class="embed-author">
            {author.url ? <Link url={author.url}>{author.name}</Link> : author.name}
          </div>
        )}
        {heading && <h3>{url ? <Link url={url}>{heading}</Link> : heading}</h3>}
        {description && <Markdown text={description} />}
        {fieldRows(fields ?? [], thumbnail ? 2 : 3).map((row, at) => (
          <dl key={at}>
            {row.map(({ name, value }, column) => (
              <div key={column}>
                <dt>
                  <Markdown text={name} place="title" />
                </dt>
                <dd>
                  <Markdown text={value} />
                </dd>
              </div>
            ))}
          </dl>
        ))}
      </div>
      {thumbnail && (
        <div class="thumbnail">
          <Media url={thumbnail.url} files={files} />
        </div>
      )}
      {image && <Media url={image.url} files={files} />}
      {(footer || timestamp) && (
        <footer>
          {footer?.text}
          {footer && timestamp && ' • '}
          {timestamp && <Timestamp at={Date.parse(timestamp)} format="f" />}
        </footer>
      )}
    </div>
  );
}
