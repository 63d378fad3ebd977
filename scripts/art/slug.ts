export function slugOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/^(a|an|the) /, '')
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
}
