/** The cost of the tour that farthest insertion builds on a square table. */
export function farthestInsertion(size, costs) {
  const cost = (a, b) => costs[a * size + b];
  const stops = Array.from({ length: size }, (_, stop) => stop);
  const farthest = (pairs) => pairs.reduce((a, b) => (b.added > a.added ? b : a));
  const { tour } = farthest(
    stops.flatMap((a) => stops.map((b) => ({ tour: [a, b], added: a === b ? -1 : cost(a, b) }))),
  );
  while (tour.length < size) {
    const cheapestPlace = (stop) =>
      tour
        .map((a, i) => {
          const b = tour[(i + 1) % tour.length];
          return { stop, at: i + 1, added: cost(a, stop) + cost(stop, b) - cost(a, b) };
        })
        .reduce((a, b) => (b.added < a.added ? b : a));
    const { stop, at } = farthest(stops.filter((other) => !tour.includes(other)).map(cheapestPlace));
    tour.splice(at, 0, stop);
  }
  return tour.reduce((sum, a, i) => sum + cost(a, tour[(i + 1) % size]), 0);
}
