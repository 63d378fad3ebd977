import { z } from 'zod';
import { refuseField } from '../errors.js';

/** Lengths are in UTF-16 units, the stricter reading of Discord's "characters". */
export function text(min: number, max: number): z.ZodType<string> {
  return z.string().refine((value) => value.length >= min && value.length <= max, {
    error: min > 0 ? `Must be between ${min} and ${max} in length.` : `Must be ${max} or fewer in length.`,
  });
}

/** Discord trims these before it counts them. */
export function trimmed(min: number, max: number): z.ZodType<string> {
  return z
    .string()
    .trim()
    .pipe(text(min, max) as z.ZodType<string, string>);
}

export function whole(min: number, max: number): z.ZodType<number> {
  return z.int().min(min).max(max);
}

export function distinct(values: readonly unknown[]): boolean {
  return new Set(values).size === values.length;
}

export function parse<T>(schema: z.ZodType<T>, body: unknown, prefix: readonly PropertyKey[] = []): T {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  return refuseField([...prefix, ...(issue?.path ?? [])], issue?.message ?? 'Invalid');
}
