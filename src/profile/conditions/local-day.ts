/** A date on the map's own calendar, counted in days from 1 January 1970. */
export type LocalDay = number;

export const MS_PER_DAY = 86_400_000;
export const MINUTES_PER_DAY = 1440;

/** The last answer for each zone. Zones differ by whole quarters of an hour, so it holds for one. */
const known = new Map<string, { quarter: number; day: LocalDay }>();

export function localDayOf(instant: Date, timeZone: string): LocalDay {
  const quarter = Math.floor(instant.getTime() / 900_000);
  const last = known.get(timeZone);
  if (last?.quarter === quarter) return last.day;
  const [month, date, year] = instant.toLocaleDateString('en-US', { timeZone }).split('/').map(Number);
  const day = Date.UTC(year, month - 1, date) / MS_PER_DAY;
  known.set(timeZone, { quarter, day });
  return day;
}

/** Months count from 1, and weekdays from 0 for Monday. */
export function calendarOf(day: LocalDay): { year: number; month: number; date: number; weekday: number } {
  const utc = new Date(day * MS_PER_DAY);
  return {
    year: utc.getUTCFullYear(),
    month: utc.getUTCMonth() + 1,
    date: utc.getUTCDate(),
    weekday: (utc.getUTCDay() + 6) % 7,
  };
}
