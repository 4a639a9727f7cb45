// A road file of the user's own, dropped on the page or picked. It never leaves the browser.
import { messageOf } from '../errors.ts';
import { FileBackend } from './backend.ts';
import { part } from './dom.ts';
import { type Roads, roadsOf } from './map/roads.ts';
import { showNotice } from './notice.ts';

export function listenForFiles(onRoads: (roads: Roads, name: string) => void): void {
  let latest: File | undefined;
  const read = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    latest = file;
    const tell = (text: string): void => {
      if (file === latest) showNotice(text);
    };
    const onProgress = (fraction: number): void => tell(`Reading ${file.name}: ${Math.round(100 * fraction)}%`);
    onProgress(0);
    try {
      const roads = await roadsOf(await FileBackend.open(file, onProgress));
      tell(roads.info.warnings.map((line) => line.replace(/\.?$/, '.')).join(' '));
      if (file === latest) onRoads(roads, file.name);
      else roads.backend.close();
    } catch (error) {
      const message = messageOf(error);
      const advice = / --\w/.test(message) ? ' To give options, open the file with wayloom serve.' : '';
      tell(`${file.name} was not read. ${message}${advice}`);
    }
  };

  const picker = part<HTMLInputElement>('file');
  part('open-file').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    read(picker.files?.[0]);
    // So that picking the same file again, after mending it, is a change too.
    picker.value = '';
  });

  const target = part('drop-target');
  window.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    target.hidden = false;
  });
  target.addEventListener('dragleave', () => {
    target.hidden = true;
  });
  window.addEventListener('drop', (event) => {
    event.preventDefault();
    target.hidden = true;
    read(event.dataTransfer?.files[0]);
  });
}
