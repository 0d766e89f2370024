#pragma once

// A program made ready for one device: its pipelines and tables, and how its lines become dispatches.

#include <memory>
#include <vector>

#include "chirpvk/exec/batch.hpp"
#include "chirpvk/exec/modules.hpp"
#include "chirpvk/plan/describe.hpp"
#include "chirpvk/vk/transfer.hpp"

namespace chirpvk::detail {

/// The array that a source is multiplied by.
struct second_factor {
  region memory{};
  u64 period = 0;  ///< Above 0: it is one item, which repeats after so many elements.
  u64 phase = 0;
  bool conjugates = false;
};

/// Lines in device memory, stacked in up to three ways. For an image, `inner` is empty and its offset counts texels.
struct stacked_lines {
  batch inner{};
  u32 outer_distance = 0;
  u32 plane_distance = 0;
  region imaginary{};
  VkDescriptorImageInfo image{};
  second_factor factor{};
};

/// The input and the output are either the same memory or apart.
struct transform_call {
  stacked_lines input{};
  stacked_lines output{};
  grid counts{};  ///< Inner lines, outer lines and planes.
  bool inverse = false;
  long double scale = 1;
};

class executable {
 public:
  struct step {
    const pass* planned;
    std::shared_ptr<const pipeline> compiled;
    pass_arguments arguments;
  };

  /// `tables` starts with twist_tables(), and may go on with what a fused module's ends read.
  template <class Real>
  executable(const context& ctx, program planned, table_of<Real> tables, const fft_modules& modules)
      : device_(ctx.device()), program_(std::move(planned)) {
    require(program_.objection.empty(), program_.objection);
    const std::vector<kernel_source> passes = sources_of(program_.passes, modules, tables);
    const std::vector<kernel_source> setup = sources_of(program_.setup, modules, tables);
    tables.resize(std::max<std::size_t>(tables.size(), 1));
    check_item_size(*device_, tables.size(), sizeof(tables[0]), "the plan's table");
    const std::span<const std::byte> bytes = std::as_bytes(std::span(tables));
    in_parallel({[&] { tables_ = ctx.tables().get(digest_of(bytes), [&] { return make_tables(ctx, bytes, setup); }); },
                 [&] { steps_ = compile(ctx, passes); }});
  }

  [[nodiscard]] const program& planned() const { return program_; }
  [[nodiscard]] const std::vector<step>& steps() const { return steps_; }
  [[nodiscard]] region tables() const { return tables_->whole(); }
  [[nodiscard]] const device& on() const { return *device_; }

  /// Points of scratch memory that a line needs.
  [[nodiscard]] u32 scratch_length(bool in_place) const {
    const transform& problem = program_.problem;
    const bool output_serves = problem.kind == transform_kind::complex && program_.padded_length == 0 &&
                               problem.sink.format == problem.work_format() && problem.sink.extent == 0 &&
                               problem.sink.stride == program_.work_stride;
    return steps_.size() == 1 || (output_serves && !in_place) ? 0 : program_.work_length;
  }

  /// The bytes of it for so many lines.
  [[nodiscard]] u64 scratch_bytes(const grid& counts) const {
    return u64{round_up(counts[0], program_.work_stride)} * counts[1] * counts[2] * program_.work_length *
           program_.problem.work_format().bytes();
  }

  /// The dispatches for lines that fit the bindings. `scratch` is empty if scratch_length() is 0.
  void append(std::vector<dispatch>& dispatches, const transform_call& call, const region& scratch) const {
    stacked_lines work = call.output;
    if (scratch.bytes > 0) {
      const u32 outer = round_up(call.counts[0], program_.work_stride) * program_.work_length;
      const batch lines{scratch.part(0, scratch_bytes(call.counts)), program_.problem.work_format().bytes(),
                        program_.work_stride > 1 ? 1 : program_.work_length};
      work = {lines, outer, outer * call.counts[1]};
    }
    for (const step& s : steps_) {
      dispatches.push_back(dispatch_of(s, s.planned->from == place::input ? call.input : work,
                                       s.planned->to == place::output ? call.output : work, call));
    }
  }

 private:
  struct kernel_source {
    const pass* planned;
    spirv code;
    specialized_pass specialized;
  };

  template <class Real>
  std::vector<kernel_source> sources_of(const std::vector<pass>& passes, const fft_modules& modules,
                                        table_of<Real>& tables) const {
    std::vector<kernel_source> sources;
    for (const pass& p : passes) {
      const kernel_module module = module_for(*device_, modules, program_, p);
      specialized_pass made = specialize(program_, p, limits_of(*device_), tables);
      for (const u32 word : module.end_constants) made.constants.push_back(word);
      made.constants.resize(first_real_id);
      if (p.task.real_bytes < sizeof(double)) {
        for (const double real : std::exchange(made.reals, {}))
          made.constants.push_back(std::bit_cast<u32>(static_cast<float>(real)));
      }
      sources.push_back({&p, module.code, std::move(made)});
    }
    return sources;
  }

  static std::vector<step> compile(const context& ctx, const std::vector<kernel_source>& sources) {
    std::vector<step> steps(sources.size());
    in_parallel(steps.size(), [&](std::size_t i) {
      const auto& [p, code, made] = sources[i];
      steps[i] = {p, ctx.pipeline(code, {made.constants, made.reals}, describe(*p)), made.arguments};
    });
    return steps;
  }

  /// The order in which the setup leaves the chirp's spectrum depends on the lengths of its passes.
  [[nodiscard]] std::vector<std::size_t> digest_of(std::span<const std::byte> bytes) const {
    const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const std::hash<std::string_view> hash;
    std::vector<std::size_t> digest{all.size(), hash(all), hash(all.substr(1))};
    for (const pass& p : program_.setup) digest.push_back(p.task.length);
    return digest;
  }

  std::shared_ptr<const allocation> make_tables(const context& ctx, std::span<const std::byte> bytes,
                                                const std::vector<kernel_source>& setup) {
    tables_ = std::make_shared<const allocation>(device_, bytes.size(), "tables");
    upload(ctx, bytes, tables());
    if (setup.empty()) return tables_;
    const batch all{tables(), program_.problem.work_format().bytes()};
    const stacked_lines spectrum{all.elements(spectrum_start(program_), program_.padded_length)};
    const std::vector<step> steps = compile(ctx, setup);
    std::vector<dispatch> dispatches(steps.size());
    for (std::size_t i = 0; i < steps.size(); ++i)
      dispatches[i] = dispatch_of(steps[i], spectrum, spectrum, {spectrum, spectrum, {1, 1, 1}});
    ctx.run([&](recorder& rec) { rec.record(dispatches); });
    return tables_;
  }

  [[nodiscard]] dispatch dispatch_of(const step& s, const stacked_lines& source, const stacked_lines& sink,
                                     const transform_call& call) const {
    const pass& p = *s.planned;
    const transform& problem = program_.problem;
    const bool spans_items = p.task.columns == 0 || p.task.spans_items;
    const bool wraps = inner_lines(problem, p) > 0;
    const u32 items = call.counts[0] * (wraps ? call.counts[1] : 1);
    // An image's planes are a loop in the shader.
    const bool has_image = source.image.imageView != VK_NULL_HANDLE || sink.image.imageView != VK_NULL_HANDLE;
    grid groups{ceil_div(p.task.columns, p.shape.transforms) * p.rows, items, has_image ? 1 : call.counts[2]};
    if (spans_items) {
      groups[0] = ceil_div(items, p.shape.transforms) * std::max(p.task.columns, 1U) * p.rows;
      groups[1] = wraps ? 1 : call.counts[1];
    }

    const auto bind_parts = [&](const stacked_lines& lines) {
      if (lines.imaginary.bytes == 0) return binding{};
      const binding parts = bind(*device_, {lines.imaginary, lines.inner.element_bytes}, {});
      return binding{parts.memory, parts.lead - bind(*device_, lines.inner, {}).lead};
    };
    const second_factor& factor = source.factor;
    const binding source_parts =
        factor.memory.bytes > 0 ? bind(*device_, {factor.memory, source.inner.element_bytes}, {}) : bind_parts(source);
    constexpr u64 never = u64{1} << 31;
    const u64 period = factor.period > 0 ? factor.period : never;
    const factor_arguments factors{source_parts.lead, static_cast<u32>(std::min(period, never)),
                                   static_cast<u32>(factor.phase % period), factor.conjugates ? -1.0F : 1.0F};
    const binding sink_parts = bind_parts(sink);

    const line_arguments lines{.scale = real_words(call.scale, problem.real_bytes),
                               .source_outer_distance = call.counts[1] > 1 ? source.outer_distance : 0,
                               .sink_outer_distance = call.counts[1] > 1 ? sink.outer_distance : 0,
                               .source_plane_distance = source.plane_distance,
                               .sink_plane_distance = sink.plane_distance,
                               .source_imaginary = source_parts.lead,
                               .sink_imaginary = sink_parts.lead,
                               .source_extent = problem.source.extent,
                               .sink_extent = problem.sink.extent,
                               .sign = call.inverse ? -1.0F : 1.0F};
    dispatch made =
        make_dispatch(*device_, *s.compiled, tables(), {source.inner, sink.inner, items, source_parts.memory}, groups,
                      s.arguments, lines, factors);
    made.bound.may_write_extra = sink.image.imageView == VK_NULL_HANDLE && factor.memory.bytes == 0;
    if (made.bound.may_write_extra && source_parts.memory.bytes == 0) made.bound.extra = made.bound.sink;
    made.bound.second_sink = sink_parts.memory;
    made.bound.images = {source.image, sink.image};
    return made;
  }

  shared_device device_;
  program program_;
  std::vector<step> steps_;
  std::shared_ptr<const allocation> tables_;
};

}  // namespace chirpvk::detail
