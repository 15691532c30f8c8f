import { parseArgs } from 'node:util';
import { recordAt } from '../query/labels/findLocation';
import { explanationJson, explanationText } from '../render/answers/explanation';
import { holderOf } from '../source/findFiles';
import { CLOCK_FLAGS, COMMON_FLAGS } from './flags';
import { investigateArguments } from './investigateArguments';
import { print } from './print';
import { oneOf, UsageError, type ExitCode } from './usage';

const LOCATION = /^(.+?):([1-9]\d*)(?::([1-9]\d*))?:?$/s;

export async function explain(args: string[]): Promise<ExitCode> {
  const options = { ...COMMON_FLAGS, shift: CLOCK_FLAGS.shift };
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  oneOf('format', values.format, ['text', 'json']);
  const [place = '', ...others] = positionals;
  const [, path, line, column = '1'] = LOCATION.exec(place) ?? [];
  if (!path) throw new UsageError('name a record as FILE:LINE or FILE:LINE:COLUMN, counting from 1');
  const investigation = await investigateArguments([holderOf(path), ...others], values);
  const ref = recordAt(investigation, { path, line: Number(line), column: Number(column) });
  return print(explanationJson(investigation, ref), explanationText, values);
}
