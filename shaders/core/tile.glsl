// Which transforms a workgroup holds, and how their butterflies are dealt to its invocations.
struct Tile {
  uint first;   // The first transform's item, or column.
  uint last;    // The last transform that exists, counted in the tile.
  uint column;  // Split kernels whose tiles span items.
  uint row;     // Split kernels.
  uint item;    // What the columns are part of: a long transform, an outer line, or a clip.
} tile;

// Tiles are numbered along x of the grid, and items along y.
void find_tile() {
  uint number = gl_WorkGroupID.x + pass.first_group.x;
  uint columns = spans_items != 0 ? pass.columns : split_columns;
  uint tiles_in_row = (columns + tile_transforms - 1) / tile_transforms;
  tile.row = split_columns > 0 ? number / tiles_in_row : 0;
  tile.first = (number - tile.row * tiles_in_row) * tile_transforms;
  tile.last = min(columns - tile.first, tile_transforms) - 1;
  tile.item = gl_WorkGroupID.y + pass.first_group.y;
  if (spans_items != 0) {
    tile.column = tile.row % max(split_columns, 1);
    tile.row /= max(split_columns, 1);
  }
}

// Transforms past the end repeat the last one. That keeps loads free of branches, so they are all in flight together.
uint place_of(uint transform) { return tile.first + min(transform, tile.last); }

uint item_of(uint transform) { return spans_items != 0 ? place_of(transform) : tile.item; }

uint column_of(uint transform) { return spans_items != 0 ? tile.column : place_of(transform); }

struct Site {
  uint transform;
  uint butterfly;
  bool live;  // False for spare invocations in the last round, whose site is valid but repeats another.
};

// The tile's butterflies are dealt out in one sequence, so only the last round has spare invocations.
Site locate(uint round, uint butterflies, uint across, uint lane_step) {
  uint minor_count = across != 0 ? tile_transforms : butterflies, total = tile_transforms * butterflies;
  uint id = gl_LocalInvocationID.x, start = round * threads;
  bool live = start + threads <= total || start + id < total;
  // The first two cases spell out that rounds differ by constants, which the compiler cannot see in a division.
  uvec2 at;
  if (threads % minor_count == 0) {
    at = uvec2(id % minor_count, id / minor_count + start / minor_count);
  } else if (minor_count % threads == 0) {
    at = uvec2(id + start % minor_count, start / minor_count);
  } else {
    at = uvec2((start + id) % minor_count, (start + id) / minor_count);
  }
  if (!live) at.y = total / minor_count - 1;
  if (lane_step > 1) at.x = at.x % (butterflies / lane_step) * lane_step + at.x / (butterflies / lane_step);
  return across != 0 ? Site(at.x, at.y, live) : Site(at.y, at.x, live);
}

#define SITE(OF) locate(round, OF(butterflies), OF(across), OF(lane_step))
