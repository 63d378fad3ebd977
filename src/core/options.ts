import { z } from 'zod';

export interface Member {
  readonly id: string;
  readonly name: string;
}

const namedMember = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(['person', 'parlor', 'bot']),
});

/** A member picked in an option, who may be Parlor itself or another bot. */
export type NamedMember = z.infer<typeof namedMember>;

const upload = z.object({
  name: z.string(),
  url: z.string(),
  size: z.number(),
  contentType: z.string().optional(),
});

export type Upload = z.infer<typeof upload>;

/** A member's file, not yet decoded. */
export interface MemberFile {
  readonly name: string;
  /** Its buffer holds nothing else, so it can be handed over to a worker. */
  readonly bytes: Uint8Array<ArrayBuffer>;
}

export const MIB = 2 ** 20;

const namedChannel = z.object({ id: z.string(), name: z.string(), botCanPost: z.boolean() });

/** A text channel picked in an option. */
export type NamedChannel = z.infer<typeof namedChannel>;

interface AnyOption {
  readonly required?: true;
  /** The `file:key` of its description, for an option that is not described with its command. */
  readonly phrase?: string;
}

export type OptionSpec = AnyOption &
  (
    | { readonly type: 'text'; readonly maxLength: number; readonly suggest?: true }
    | { readonly type: 'choice'; readonly choices: readonly string[] }
    | { readonly type: 'integer'; readonly min?: number; readonly max?: number }
    | { readonly type: 'boolean' | 'member' | 'file' | 'channel' | 'role' }
  );

/** A command's options by name, required ones first. Registration, parsing and `/help` all come from this. */
export type OptionSpecs = Readonly<Record<string, OptionSpec>>;

interface ValueTypes {
  text: string;
  choice: string;
  integer: number;
  boolean: boolean;
  member: NamedMember;
  file: Upload;
  channel: NamedChannel;
  /** The role's id. */
  role: string;
}

type ValueOf<Spec extends OptionSpec> = Spec extends { readonly choices: readonly (infer Choice)[] }
  ? Choice
  : ValueTypes[Spec['type']];

export type OptionValues<Specs extends OptionSpecs> = {
  readonly [Name in keyof Specs]: Specs[Name] extends { readonly required: true }
    ? ValueOf<Specs[Name]>
    : ValueOf<Specs[Name]> | undefined;
};

function valueSchema(spec: OptionSpec): z.ZodType {
  switch (spec.type) {
    case 'text':
      return z.string().refine((text) => [...text].length <= spec.maxLength);
    case 'choice':
      return z.enum(spec.choices);
    case 'integer':
      return z
        .int()
        .min(spec.min ?? Number.MIN_SAFE_INTEGER)
        .max(spec.max ?? Number.MAX_SAFE_INTEGER);
    case 'boolean':
      return z.boolean();
    case 'member':
      return namedMember;
    case 'file':
      return upload;
    case 'channel':
      return namedChannel;
    case 'role':
      return z.string();
  }
}

export function optionsSchema<Specs extends OptionSpecs>(specs: Specs): z.ZodType<OptionValues<Specs>> {
  const shape = Object.entries(specs).map(([name, spec]) => [
    name,
    spec.required ? valueSchema(spec) : valueSchema(spec).optional(),
  ]);
  return z.object(Object.fromEntries(shape)) as z.ZodType as z.ZodType<OptionValues<Specs>>;
}

/** The values in one of a command's `examples`, such as `rounds:5 open:true`. */
export function valuesIn(example: string): Record<string, string | number | boolean> {
  const pairs = [...example.matchAll(/([\w-]+):(.+?)(?= [\w-]+:|$)/g)];
  return Object.fromEntries(
    pairs.map(([, name, value = '']) => [
      name,
      /^(true|false|-?\d+)$/.test(value) ? JSON.parse(value) : value,
    ]),
  );
}
