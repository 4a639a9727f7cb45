import { quote } from '../errors.ts';
import type { TrafficReport } from '../traffic/speeds.ts';

export function describeTraffic({ rowCount, unknownCount, unknownExamples, timedCount }: TrafficReport): string {
  const unknown = `; ${unknownCount} skipped as not on the map, such as ${unknownExamples.map(quote).join(', ')}`;
  const timed = `; ${timedCount} with hours, which count only with a time of departure`;
  return `Speeds: ${rowCount} ${rowCount === 1 ? 'row' : 'rows'}${unknownCount ? unknown : ''}${timedCount ? timed : ''}.`;
}
