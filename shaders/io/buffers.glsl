// Both ends as plain arrays of complex or real numbers. The source and the sink may be the same memory.
layout(binding = 0) readonly buffer Source { complex source[]; };
layout(binding = 0) readonly buffer RealSource { real real_source[]; };
layout(binding = 1) writeonly buffer Sink { complex sink[]; };
layout(binding = 1) writeonly buffer RealSink { real real_sink[]; };

const bool load_uses_scalars = false, store_uses_scalars = false;

Layout source_layout() { return Layout(pass.source_offset, pass.source_distance, 1); }

Layout sink_layout() { return Layout(pass.sink_offset, pass.sink_distance, 1); }

complex load(Point at) { return loads_reals != 0 ? complex(real_source[at.address], 0) : source[at.address]; }

void store(Point at, complex value) {
  if (stores_reals != 0) real_sink[at.address] = value.x;
  else sink[at.address] = value;
}
