// What Overture says of road numbers and signposts.
import { codeOf, member, textOf } from '../features/row.ts';
import { listOf } from './overture-rules.ts';
import type { MutableTags, Source } from './schema.ts';

/** The `destination` tags of each segment, by its id. Overture keeps a sign with the segment that leads up to it. */
export function signsOf(source: Source): Map<string, MutableTags> {
  const signs = new Map<string, MutableTags>();
  for (let road = 0; source.columns.has('destinations') && road < source.builder.roads.length; road++) {
    for (const sign of listOf(source.read(road).row.get('destinations'))) {
      const suffix = codeOf(member(sign, 'final_heading')) === 'backward' ? ':backward' : '';
      const tags: MutableTags = {};
      for (const label of listOf(member(sign, 'labels'))) {
        const key = `destination${codeOf(member(label, 'type')).endsWith('route_ref') ? ':ref' : ''}${suffix}`;
        tags[key] = [tags[key], textOf(member(label, 'value'))].filter(Boolean).join(';');
      }
      const id = textOf(member(sign, 'to_segment_id'));
      signs.set(id, { ...tags, ...signs.get(id) });
    }
  }
  return signs;
}
