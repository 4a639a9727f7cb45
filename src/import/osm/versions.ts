import { NumberList } from '../../arrays.ts';
import { IndexList } from '../../network/index-list.ts';
import { IdIndex, MISSING } from './id-index.ts';

/**
 * The versions of the stored nodes, or ways. A merged or history file holds an object several times: the newest holds,
 * and of equals the first, as Overpass repeats objects without their tags.
 */
export class Versions {
  /** One for each stored object; 0 where the file gives none. */
  readonly stored = new IndexList();
  private readonly endedIds = new NumberList();
  private readonly endedVersions = new IndexList();

  /** Notes a version that is not stored: a deleted one, or a way that is no road. It ends the older ones. */
  end(id: number, version: number): void {
    if (!(version > 1)) return;
    this.endedIds.push(id);
    this.endedVersions.push(version);
  }

  /** Given the ids of the stored objects, finds the place of the version that holds, or `MISSING`. */
  finder(ids: Float64Array): { find: IdIndex['find']; allHold: boolean } {
    const { items: versions } = this.stored;
    const index = new IdIndex(ids, versions);
    const ended = new Set<number>();
    index.find(this.endedIds.view()).forEach((place, i) => {
      if (place !== MISSING && versions[place] < this.endedVersions.items[i]) ended.add(place);
    });
    const find = (wanted: Float64Array): Int32Array =>
      ended.size === 0 ? index.find(wanted) : index.find(wanted).map((place) => (ended.has(place) ? MISSING : place));
    return { find, allHold: index.isAscending && ended.size === 0 };
  }
}
