import { formatMeters } from '../geo/sphere.ts';
import type { Step } from '../guidance/steps.ts';
import type { Route } from '../services/route-feature.ts';

const COMPASS = ['north', 'northeast', 'east', 'southeast', 'south', 'southwest', 'west', 'northwest'];
const MODE_CHANGES: Record<Step['mode'], string> = {
  ferry: 'Take the ferry',
  train: 'Take the train',
  'pushing bike': 'Get off and push',
  cycling: 'Ride on',
  driving: 'Drive on',
  walking: 'Walk on',
};

/** One step in plain English. */
export function describeStep(step: Step): string {
  const { type, modifier = 'straight', name, ref, destinations, exit, mode } = step;
  const road = name && ref ? `${name} (${ref})` : name || ref;
  const along = (word: string): string => (road ? ` ${word} ${road}` : '');
  const signed = destinations ? ` towards ${destinations}` : '';
  const side = modifier.endsWith('left') ? 'left' : 'right';
  const turn =
    modifier === 'straight' ? 'go straight' : modifier.startsWith('slight') ? `bear ${side}` : `turn ${modifier}`;
  const capital = turn[0].toUpperCase() + turn.slice(1);
  const manner =
    mode === 'pushing bike' ? ', pushing the bike' : mode === 'ferry' || mode === 'train' ? `, by ${mode}` : '';
  if (modifier === 'uturn') return `Make a U-turn${along('on')}`;
  switch (type) {
    case 'depart':
      return `Head ${COMPASS[Math.round(step.bearingAfter / 45) % 8]}${along('on')}${manner}`;
    case 'arrive':
      return `Arrive${along('on')}`;
    case 'turn':
      return `${capital}${along('onto')}${signed}${manner}`;
    case 'continue':
      return `${capital}${along('to stay on')}${manner}`;
    case 'new name':
      return `Continue${along('onto')}`;
    case 'end of road':
      return `At the end of the road, ${turn}${along('onto')}${manner}`;
    case 'fork':
      return `Keep ${side} at the fork${along('onto')}${signed}${manner}`;
    case 'merge':
      return `Merge ${side}${along('onto')}`;
    case 'on ramp':
    case 'off ramp':
      return `Take the ${type === 'on ramp' ? 'ramp' : 'exit'}${modifier === 'straight' ? '' : ` on the ${side}`}${along('onto')}${signed}`;
    case 'roundabout':
    case 'rotary': {
      const place = step.rotaryName ?? 'the roundabout';
      return exit ? `At ${place}, take exit ${exit}${along('onto')}` : `Enter ${place}`;
    }
    case 'exit roundabout':
    case 'exit rotary':
      return `Leave the roundabout${along('onto')}`;
    case 'notification':
      return `${MODE_CHANGES[mode]}${road ? `: ${road}` : ''}`;
  }
}

/** A numbered list of the steps of a route that was asked for with `steps: true`. */
export function formatDirections({ properties }: Route): string {
  const lines = properties.legs
    .flatMap(({ steps = [] }) => steps)
    .map(
      (step) =>
        (step.time ? `${step.time.slice(11, 19)} ` : '') +
        describeStep(step).replace(/\s+/g, ' ') +
        (step.type === 'arrive' ? '' : ` (${formatMeters(Math.round(step.distanceMeters))})`),
    );
  return lines.map((line, i) => `${String(i + 1).padStart(String(lines.length).length)}. ${line}`).join('\n');
}
