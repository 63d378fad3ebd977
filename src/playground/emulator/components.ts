import type { APIMessageComponent } from 'discord-api-types/v10';

/** Every component of a message, nested ones included, in reading order. */
export function flatten(components: readonly APIMessageComponent[]): APIMessageComponent[] {
  return components.flatMap((component) => [
    component,
    ...('components' in component ? flatten(component.components) : []),
    ...('accessory' in component ? [component.accessory] : []),
  ]);
}

export function displayedText(components: readonly APIMessageComponent[]): string[] {
  return flatten(components).flatMap((component) => ('content' in component ? [component.content] : []));
}

/** The names behind every `attachment://` URL in embeds or components. */
export function referencedFiles(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (typeof inner !== 'string') return referencedFiles(inner);
    return key.endsWith('url') && inner.startsWith('attachment://')
      ? [inner.slice('attachment://'.length)]
      : [];
  });
}
