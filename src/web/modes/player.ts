import { button, html, icon } from '../dom.ts';

const PLAY = 'M8 5v14l11-7z';
const PAUSE = 'M7 5h3v14H7zM14 5h3v14h-3z';
/** A replay takes about this long, within the limits on one frame. */
const REPLAY_MS = 8000;
const [LEAST_FRAME_MS, MOST_FRAME_MS] = [120, 550];

/** A play button and a slider over numbered frames. */
export class Player {
  readonly element: HTMLElement;
  private readonly toggle = button({ class: 'play' }, () => (this.timer ? this.pause() : this.play()));
  private readonly slider: HTMLInputElement;
  private readonly last: number;
  private readonly onFrame: (frame: number) => void;
  private readonly onRest: (frame: number) => void;
  private timer?: number;

  /** `onRest` hears where the player comes to stand. */
  constructor(last: number, onFrame: (frame: number) => void, onRest: (frame: number) => void) {
    this.last = last;
    this.onFrame = onFrame;
    this.onRest = onRest;
    this.slider = html('input', { type: 'range', min: 0, max: last, value: 0, 'aria-label': 'Generation' });
    this.slider.addEventListener('input', () => this.standAt(this.frame));
    this.element = html('div', { class: 'player' }, this.toggle, this.slider);
  }

  play(): void {
    this.show(this.frame === this.last ? 0 : this.frame);
    const frameMs = Math.min(MOST_FRAME_MS, Math.max(LEAST_FRAME_MS, REPLAY_MS / this.last));
    this.timer = window.setInterval(() => {
      this.show(this.frame + 1);
      if (this.frame === this.last) this.pause();
    }, frameMs);
    this.label('Pause', PAUSE);
  }

  standAt(frame: number): void {
    this.show(frame);
    this.pause();
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.label('Play', PLAY);
  }

  private get frame(): number {
    return this.slider.valueAsNumber;
  }

  private pause(): void {
    this.stop();
    this.onRest(this.frame);
  }

  private show(frame: number): void {
    // The slider keeps its value whole and within range.
    this.slider.valueAsNumber = frame;
    this.onFrame(this.frame);
  }

  private label(name: string, path: string): void {
    this.toggle.ariaLabel = name;
    this.toggle.replaceChildren(icon(path));
  }
}
