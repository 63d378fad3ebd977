import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

function compile(path: string) {
  const ajv = new Ajv2020({ strict: false, formats: { snowflake: true, nonce: true } });
  addFormats.default(ajv);
  ajv.addSchema(JSON.parse(readFileSync(path, 'utf8')));
  return (root: string, body: unknown) => {
    const validate = ajv.getSchema(`discord-requests#/$defs/${root}`);
    if (!validate) throw new Error(`${path} has no schema for ${root}`);
    if (validate(body)) return undefined;
    const [deepest] = (validate.errors ?? []).toSorted(
      (a, b) => b.instancePath.length - a.instancePath.length,
    );
    return `${deepest?.instancePath} ${deepest?.message}`;
  };
}

const path = process.env.DISCORD_REQUEST_SCHEMA;

/** Checks request bodies against Discord's own OpenAPI schemas, where `DISCORD_REQUEST_SCHEMA` names them. */
export const checkBody = path ? compile(path) : undefined;
