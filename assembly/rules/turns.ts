// The order in which `each … by` takes its entities.

@unmanaged
export class Turn {
  key: f64;
  /** Its place among those covered, which breaks a tie. */
  position: i32;
  entity: i32;
}

const TURN_BYTES: i32 = 16;

const FEW_TURNS: i32 = 28;
const KEYS = memory.data(8 * (FEW_TURNS + 4), 16);
/** Each turn's position and entity. */
const OTHERS = memory.data(8 * FEW_TURNS, 8);
const TIES = memory.data(32, 16);

/** They come in order of position. */
export function sortTurns(turns: usize, count: i32): void {
  if (count <= FEW_TURNS) sortByRank(turns, count);
  else sortByShell(turns, count);
}

/** Counting the lower keys takes no branch that luck decides. */
function sortByRank(turns: usize, count: i32): void {
  for (let i = 0; i < count; i++) {
    const turn = changetype<Turn>(turns + i * TURN_BYTES);
    store<f64>(KEYS + 8 * i, turn.key);
    store<i32>(OTHERS + 8 * i, turn.position);
    store<i32>(OTHERS + 8 * i, turn.entity, 4);
  }
  const end = KEYS + 8 * count;
  v128.store(end, f64x2.splat(Infinity));
  v128.store(end + 16, f64x2.splat(Infinity));
  v128.store(TIES, i32x4.splat(0));
  v128.store(TIES + 16, i32x4.splat(0));
  for (let i = 0; i < count; i++) {
    const key = v128.load64_splat(KEYS + 8 * i);
    let lower = i64x2.splat(0);
    let others = KEYS;
    do {
      lower = i64x2.sub(i64x2.sub(lower, f64x2.lt(v128.load(others), key)), f64x2.lt(v128.load(others, 16), key));
      others += 32;
    } while (others < end);
    const rank = i32x4.extract_lane(lower, 0) + i32x4.extract_lane(lower, 2);
    const ties = load<u8>(TIES + rank);
    store<u8>(TIES + rank, ties + 1);
    const turn = changetype<Turn>(turns + (rank + ties) * TURN_BYTES);
    turn.key = f64x2.extract_lane(key, 0);
    turn.position = load<i32>(OTHERS + 8 * i);
    turn.entity = load<i32>(OTHERS + 8 * i, 4);
  }
}

/** In place, with Knuth's gaps. */
function sortByShell(turns: usize, count: i32): void {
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
