// Where the map puts things. Nothing here is random: the same network always looks the same.

/** @typedef {{x: number, y: number}} Point */

const ROUNDS = 150;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Screens are wider than they are high. */
const FLATTENING = 0.62;

/**
 * Places switches so that their distance on the map follows their distance in hops.
 * @param {string[]} ids
 * @param {{a: string, b: string}[]} links
 * @param {number} hop The length of a link.
 * @param {number} clearance The least distance between two switches.
 * @returns {Map<string, Point>}
 */
export function placeSwitches(ids, links, hop, clearance) {
  const sorted = [...ids].sort();
  const hops = hopCounts(sorted, links);
  const points = initialPlaces(hops);
  for (let round = 0; round < ROUNDS; round++) {
    relax(points, hops);
  }
  for (const point of points) {
    point.x *= hop;
    point.y *= hop * FLATTENING;
  }
  for (let round = 0; round < ROUNDS; round++) {
    separate(points, clearance);
  }
  return new Map(sorted.map((id, i) => [id, points[i]]));
}

/**
 * The widest angle around a switch that no link crosses, which is where its devices go.
 * @param {Point} centre
 * @param {Point[]} neighbours
 */
export function freeArc(centre, neighbours) {
  const angles = neighbours.map(({ x, y }) => Math.atan2(y - centre.y, x - centre.x));
  angles.sort((a, b) => a - b);
  const arcs = angles.map((start, i) => ({
    start,
    size: (angles[i + 1] ?? angles[0] + 2 * Math.PI) - start,
  }));
  return arcs.sort((a, b) => b.size - a.size)[0] ?? { start: -Math.PI / 2, size: 2 * Math.PI };
}

/**
 * @param {string[]} ids
 * @param {{a: string, b: string}[]} links
 */
function hopCounts(ids, links) {
  const neighbours = ids.map(() => /** @type {number[]} */ ([]));
  for (const { a, b } of links) {
    neighbours[ids.indexOf(a)].push(ids.indexOf(b));
    neighbours[ids.indexOf(b)].push(ids.indexOf(a));
  }
  const counts = ids.map((_, start) => {
    const reached = new Map([[start, 0]]);
    for (const [node, count] of reached) {
      for (const next of neighbours[node].filter((other) => !reached.has(other))) {
        reached.set(next, count + 1);
      }
    }
    return ids.map((_, other) => reached.get(other) ?? -1);
  });
  // Disconnected switches count as one hop farther than the farthest pair.
  const beyond = Math.max(0, ...counts.map((row) => Math.max(...row))) + 1;
  return counts.map((row) => row.map((count) => (count < 0 ? beyond : count)));
}

/**
 * Stretches the network between two far switches from left to right, and two more downwards.
 * @param {number[][]} hops
 */
function initialPlaces(hops) {
  /** @type {number[]} */
  const poles = [];
  /** @param {number[]} row */
  const remoteness = (row) =>
    poles.length > 0 ? Math.min(...poles.map((pole) => row[pole])) : Math.max(...row);
  while (poles.length < 4) {
    const scores = hops.map(remoteness);
    poles.push(scores.indexOf(Math.max(...scores)));
  }
  const [left, right, top, bottom] = poles;
  // The spiral separates switches that have the same neighbours.
  return hops.map((row, i) => ({
    x: row[left] - row[right] + 0.01 * Math.cos(i * GOLDEN_ANGLE),
    y: (hops.length > 3 ? row[top] - row[bottom] : 0) + 0.01 * Math.sin(i * GOLDEN_ANGLE),
  }));
}

/**
 * One round of stress majorization: each point moves to the weighted mean of its ideal places.
 * @param {Point[]} points
 * @param {number[][]} hops
 */
function relax(points, hops) {
  points.forEach((point, i) => {
    const sum = { x: 0, y: 0, weight: 0 };
    points.forEach((other, j) => {
      if (i !== j) {
        const stretch = hops[i][j] / distance(point, other);
        const weight = hops[i][j] ** -2;
        sum.x += weight * (other.x + stretch * (point.x - other.x));
        sum.y += weight * (other.y + stretch * (point.y - other.y));
        sum.weight += weight;
      }
    });
    if (sum.weight > 0) {
      point.x = sum.x / sum.weight;
      point.y = sum.y / sum.weight;
    }
  });
}

/**
 * @param {Point[]} points
 * @param {number} clearance
 */
function separate(points, clearance) {
  points.forEach((point, i) => {
    for (const other of points.slice(i + 1)) {
      const push = Math.max(0, clearance / distance(point, other) - 1) / 2;
      const [dx, dy] = [push * (point.x - other.x), push * (point.y - other.y)];
      point.x += dx;
      point.y += dy;
      other.x -= dx;
      other.y -= dy;
    }
  });
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2) || Number.EPSILON;
}
