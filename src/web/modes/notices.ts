import type { Notice } from '../../engine/notice.ts';
import { type Child, html } from '../dom.ts';

export function noticeList(notices: readonly Notice[]): Child {
  return (
    notices.length > 0 && html('ul', { class: 'notices' }, ...notices.map(({ message }) => html('li', {}, message)))
  );
}
