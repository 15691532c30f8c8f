import type { Field } from '../log/fields';
import type { Span, Step } from './trace';

// Values are not quoted and may hold commas and colons, so only a known key starts a new field.
const KEYS = `accept api-group api-version audit-id client name namespace protocol resource scope subresource url
  user-agent verb key type resourceVersion resourceVersionMatch resource-version limit continue configuration webhook
  operation UID custom-resource-definition desired-api-version object-count method mediaType encoder len count size
  writer firstWrite err error ID Depth Reason`.split(/\s+/);
const NEXT_KEY = new RegExp(`,(?=(?:${KEYS.join('|')}):)`, 'g');

function valueEnd(fields: string, from: number): number {
  NEXT_KEY.lastIndex = from;
  return NEXT_KEY.test(fields) ? NEXT_KEY.lastIndex - 1 : fields.length;
}

/** One field's value, or the empty string. */
export function traceField({ fields }: Step | Span, key: string): string {
  for (let at = fields.indexOf(key); at >= 0; at = fields.indexOf(key, at + 1)) {
    const start = at + key.length + 1;
    const isKey = fields.charCodeAt(start - 1) === 58 && (at === 0 || fields.charCodeAt(at - 1) === 44);
    if (isKey) return fields.slice(start, valueEnd(fields, start));
  }
  return '';
}

/** All fields, with their offsets in the record's message. */
export function traceFields({ fields, fieldsStart }: Step | Span): Field[] {
  const found: Field[] = [];
  for (let at = 0, colon; (colon = fields.indexOf(':', at)) >= 0;) {
    const end = valueEnd(fields, colon);
    found.push({
      key: fields.slice(at, colon),
      value: fields.slice(colon + 1, end),
      quoted: false,
      keyStart: fieldsStart + at,
      valueStart: fieldsStart + colon + 1,
      valueEnd: fieldsStart + end,
    });
    at = end + 1;
  }
  return found;
}
