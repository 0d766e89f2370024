// Both ends as arrays of complex or of real numbers.
layout(binding = 0) readonly buffer Source { complex source[]; };
layout(binding = 0) readonly buffer RealSource { real real_source[]; };
layout(binding = 1) writeonly buffer Sink { complex sink[]; };
layout(binding = 1) writeonly buffer RealSink { real real_sink[]; };
