import type { Tags } from '../../network/tags.ts';

const MAX_ANSWERS = 50_000;

/**
 * Most tag sets differ only in keys that no rule reads, such as `name`, so a rule need be asked only once for them all.
 * The keys that matter are learnt by watching the rule: tags that agree on all that it looked up, present or not, get
 * the same answer. Only keys that it finds by going through the tags cannot be seen; `isSought` must know those.
 */
export function sharingAnswers<T>(
  isSought: (key: string) => boolean,
  rule: (watched: Tags, tags: Tags) => T,
): (tags: Tags) => T {
  const matters = new Map<string | symbol, boolean>();
  const answers = new Map<string, T>();
  const watcher: ProxyHandler<Tags> = {
    get(tags, key) {
      matters.set(key, true);
      return tags[key as string];
    },
  };
  const gistOf = (tags: Tags): string => {
    let gist = '';
    for (const key in tags) {
      if (matters.get(key) ?? matters.set(key, isSought(key)).get(key)) gist += `${key}\0${tags[key]}\0`;
    }
    return gist;
  };
  return (tags) => {
    const known = answers.get(gistOf(tags));
    if (known !== undefined) return known;
    const answer = rule(new Proxy(tags, watcher), tags);
    // The gist is taken again, as the rule may have read keys that it had not before.
    if (answers.size < MAX_ANSWERS) answers.set(gistOf(tags), answer);
    return answer;
  };
}
