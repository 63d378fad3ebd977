import { fileURLToPath } from 'node:url';

/** A file that ships with the package, wherever it is installed and whatever the working directory is. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
