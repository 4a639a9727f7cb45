import { SaxesParser } from 'saxes';
import { type Chunks, damaged, MAX_DEPTH, MAX_FEATURE_BYTES, textOf, tooDeep, tooLarge } from '../bytes.ts';

export interface XmlElement {
  /** Without its prefix. */
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

/** Streams XML, and hands over each outermost element with one of `names`, whole, with the attributes of its parent. */
export async function readElements(
  chunks: Chunks,
  format: string,
  names: readonly string[],
  visit: (element: XmlElement, parent: XmlElement | undefined) => void,
): Promise<void> {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  /** The depth of the element that is being gathered. */
  let top = Infinity;
  let elementStart = 0;
  parser.on('opentag', (tag) => {
    const element = {
      name: tag.name.slice(tag.name.indexOf(':') + 1),
      attributes: tag.attributes,
      children: [],
      text: '',
    };
    if (open.length > top) open.at(-1)?.children.push(element);
    else if (names.includes(element.name)) top = open.length;
    if (open.push(element) > MAX_DEPTH) throw tooDeep(format);
  });
  const addText = (text: string): void => {
    if (open.length > top) open[open.length - 1].text += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    const element = open.pop() as XmlElement;
    if (open.length > top) return;
    if (open.length === top) visit(element, open.at(-1));
    top = Infinity;
    elementStart = parser.position;
  });
  try {
    let length = 0;
    for await (const text of textOf(chunks)) {
      // A blank line before the XML declaration is harmless, though the standard forbids it.
      parser.write(length === 0 ? text.trimStart() : text);
      length += text.length;
      if (length - elementStart > MAX_FEATURE_BYTES) throw tooLarge(`An element of the ${format}`);
    }
    parser.close();
  } catch (error) {
    throw damaged(format, error);
  }
}

/** The elements of this name, at any depth below. */
export function findAll({ children }: XmlElement, name: string): XmlElement[] {
  return children.flatMap((child) => (child.name === name ? [child] : findAll(child, name)));
}

export function childText({ children }: XmlElement, name: string): string | undefined {
  return children.find((child) => child.name === name)?.text.trim();
}
