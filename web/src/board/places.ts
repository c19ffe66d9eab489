/** Finding places on a layout: under a point, or next to another. */

import type { Layout, Place } from "../editor/types";

const ARROWS: Partial<Record<string, [down: number, right: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function nearest(places: Place[], distance: (place: Place) => number, within = Infinity): number | undefined {
  let best: number | undefined;
  let least = within;
  places.forEach((place, index) => {
    const far = distance(place);
    if (far < least) [best, least] = [index, far];
  });
  return best;
}

export function placeUnder({ places }: Layout, x: number, y: number): number | undefined {
  return nearest(
    places,
    (place) => (Math.abs(place.y - y) < 0.7 ? Math.hypot(place.x - x, place.y - y) : Infinity),
    0.72,
  );
}

/** Where an arrow key leads from a place. Undefined for any other key. */
export function placeTowards(
  { places, width }: Layout,
  index: number,
  key: string,
  isReachable: (place: Place) => boolean,
): number | undefined {
  const [arrow, from] = [ARROWS[key], places[index]];
  if (!arrow || !from) return undefined;
  const [down, right] = arrow;
  const distance = (place: Place) => {
    const [across, along] = [place.x - from.x, place.y - from.y];
    if (!isReachable(place)) return Infinity;
    if (right) {
      // Rows may bend, as on a ring, so sideways follows the row's own order first.
      const ahead = (place.column - from.column) * right;
      if (place.row === from.row && place.face === from.face) return ahead > 0 ? ahead : Infinity;
      return Math.abs(along) < 0.1 && across * right > 0 ? places.length + across * right : Infinity;
    }
    // Half a cell aside counts as straight on, as it is on hexagons. Of two such, the inner one wins.
    const aside = Math.max(0, Math.abs(across) - 0.5);
    return along * down > 0.3 ? along * down + 3 * aside + Math.abs(place.x - width / 2) / 1e4 : Infinity;
  };
  return nearest(places, distance) ?? index;
}
