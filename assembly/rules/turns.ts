// The order in which `each … by` takes its entities.

@unmanaged
export class Turn {
  key: f64;
  /** Its place among those covered, which breaks a tie. */
  position: i32;
  entity: i32;
}

const TURN_BYTES: i32 = 16;

/** Shell's sort, in place, with Knuth's gaps. For a few turns it is a plain insertion sort. */
export function sortTurns(turns: usize, count: i32): void {
  let gap = 1;
  while (gap < count / 9) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    const step = usize(gap * TURN_BYTES);
    for (let i = gap; i < count; i++) {
      let place = turns + i * TURN_BYTES;
      const moved = v128.load(place);
      const key = changetype<Turn>(place).key;
      const position = changetype<Turn>(place).position;
      for (; place >= turns + step; place -= step) {
        const earlier = changetype<Turn>(place - step);
        if (earlier.key < key) break;
        if (earlier.key === key && earlier.position < position) break;
        v128.store(place, v128.load(place - step));
      }
      v128.store(place, moved);
    }
  }
}
