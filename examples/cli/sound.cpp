#include "sound.hpp"

#include <fcntl.h>
#include <ogg/ogg.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <numeric>

namespace cli {
namespace {

/// libsndfile lets its MP3 decoder write to standard error.
SndfileHandle open_quietly(const path& file) {
  const int errors = dup(STDERR_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDERR_FILENO);
  SndfileHandle handle(file.string());
  dup2(errors, STDERR_FILENO);
  close(nowhere);
  close(errors);
  return handle;
}

/// libsndfile skips lost pages, and stops after the first of several streams, without a word.
void check_ogg(const path& file) {
  ogg_sync_state state;
  ogg_sync_init(&state);
  const std::unique_ptr<ogg_sync_state, decltype(&ogg_sync_clear)> pages(&state, ogg_sync_clear);
  constexpr long chunk = 1 << 16;
  bool has_begun = false;
  bool has_gap = false;
  std::map<int, long> next_page;  // Of each stream.
  for (std::ifstream in(file, std::ios::binary); in;) {
    in.read(ogg_sync_buffer(&state, chunk), chunk);
    ogg_sync_wrote(&state, in.gcount());
    ogg_page page;
    for (int found = 0; (found = ogg_sync_pageout(&state, &page)) != 0;) {
      if (found < 0) {
        has_gap = has_begun;  // With no page after it, it is only a tag or the cut end.
        continue;
      }
      const bool starts_stream = ogg_page_bos(&page) != 0;
      if (has_begun && starts_stream) fail(file, "holds several Ogg streams, one after another: convert it to one");
      has_begun = !starts_stream;
      long& expected = next_page[ogg_page_serialno(&page)];
      if (has_gap || (expected > 0 && expected != ogg_page_pageno(&page)))
        fail(file, "damaged: part of the sound is missing");
      // A recorded broadcast jumps from its headers to the page that was on air.
      expected = ogg_page_granulepos(&page) == 0 ? 0 : ogg_page_pageno(&page) + 1;
    }
  }
}

}  // namespace

sound_file::sound_file(const path& file) : file_(file), handle_(open_quietly(file)) {
  if (handle_.error() != 0) {
    const std::string cause = handle_.strError();
    // That is what it says of an MP3 without one whole frame.
    fail(file,
         "cannot be read as sound: " + (cause.starts_with("File does not exist") ? "damaged or cut short" : cause));
  }
  if (handle_.frames() != SF_COUNT_MAX) length_ = static_cast<std::size_t>(handle_.frames());
  const int type = handle_.format() & SF_FORMAT_TYPEMASK;
  if (type == SF_FORMAT_MPEG) open_mp3();
  if (type == SF_FORMAT_OGG) check_ogg(file);
}

// Where an MP3 does not state its length, libsndfile guesses it and stops reading there. Its decoder does not.
void sound_file::open_mp3() {
  mp3_.reset(mpg123_new(nullptr, nullptr));
  mpg123_param(mp3_.get(), MPG123_ADD_FLAGS, MPG123_QUIET, 0);
  mpg123_format_none(mp3_.get());
  mpg123_format(mp3_.get(), handle_.samplerate(), handle_.channels(), MPG123_ENC_FLOAT_32);
  if (mpg123_open(mp3_.get(), file_.string().c_str()) != MPG123_OK || mpg123_scan(mp3_.get()) != MPG123_OK) {
    fail(file_, std::string("damaged: ") + mpg123_strerror(mp3_.get()));
  }
  length_ = static_cast<std::size_t>(std::max<off_t>(mpg123_length(mp3_.get()), 0));
}

std::vector<float> sound_file::read_block() {
  const std::size_t frames = (std::size_t{1} << 20) / channels();
  std::vector<float> block(frames * channels());
  if (!mp3_) {
    // Asked for more than there is, the FLAC decoder takes a closing tag for damage.
    const sf_count_t got =
        handle_.readf(block.data(), std::min(static_cast<sf_count_t>(frames), handle_.frames() - frames_read_));
    frames_read_ += got;
    block.resize(static_cast<std::size_t>(got) * channels());
    if (handle_.error() != 0) fail(file_, std::string("damaged: ") + handle_.strError());
    return block;
  }
  std::size_t bytes = 0;
  int status = MPG123_NEW_FORMAT;
  while (status == MPG123_NEW_FORMAT && bytes == 0)
    status = mpg123_read(mp3_.get(), block.data(), block.size() * sizeof(float), &bytes);
  if (status == MPG123_ERR) fail(file_, std::string("damaged: ") + mpg123_strerror(mp3_.get()));
  block.resize(bytes / sizeof(float));
  return block;
}

std::vector<float> sound_file::read_mixed() {
  const std::vector<float> block = read_block();
  std::vector<float> mixed(block.size() / channels());
  for (std::size_t i = 0; i < mixed.size(); ++i) {
    const float* frame = &block[i * channels()];
    mixed[i] = std::accumulate(frame, frame + channels(), 0.0F) / static_cast<float>(channels());
  }
  return mixed;
}

array sound_file::read_channels() {
  std::vector<float> all;
  for (std::vector<float> block; !(block = read_block()).empty();) all.insert(all.end(), block.begin(), block.end());
  const std::size_t samples = all.size() / channels();
  if (channels() == 1) return make_array({samples}, std::move(all));
  return transposed(make_array({samples, channels()}, std::move(all)));
}

array read_samples(const path& file) {
  array rows = read_npy(file);
  if (rows.shape.empty() || rows.size() == 0) fail(file, "there are no samples in " + rows.summary());
  if (rows.stored_as[0] != 'f' && rows.stored_as != "i2")
    fail(file, "samples must be floating point or int16, but their type is " + rows.stored_as);
  if (rows.shape.size() == 2 && rows.shape[1] <= 8 && rows.shape[0] > 8)
    fail(file, rows.summary() + " looks like (sample, channel), but samples must run along the rows: transpose it");
  if (rows.stored_as == "i2") {
    for (float& sample : rows.values) sample /= 32768;
  }
  return rows;
}

void write_wav(const path& file, const array& channels, std::size_t rate) {
  const std::vector<float> frames = channels.shape.size() > 1 ? transposed(channels).values : channels.values;
  write_draft(file, [&](const path& draft) {
    // RF64 is WAV with room for more than 4 GiB.
    const int format = (frames.size() < 1'000'000'000 ? SF_FORMAT_WAV : SF_FORMAT_RF64) | SF_FORMAT_FLOAT;
    SndfileHandle out(draft.string(), SFM_WRITE, format, static_cast<int>(frames.size() / channels.shape.back()),
                      static_cast<int>(rate));
    if (out.error() != 0 || out.write(frames.data(), std::ssize(frames)) != std::ssize(frames))
      fail(file, std::string("cannot write: ") + out.strError());
  });
}

resampler::resampler(std::size_t from, std::size_t to) : ratio_(static_cast<double>(to) / static_cast<double>(from)) {
  if (from == to) return;
  if (ratio_ > 1000 || ratio_ < 0.001) {
    throw std::runtime_error("cannot resample from " + std::to_string(from) + " to " + std::to_string(to) + " Hz");
  }
  soxr_error_t error = nullptr;
  state_.reset(soxr_create(static_cast<double>(from), static_cast<double>(to), 1, &error, nullptr, nullptr, nullptr));
  if (error != nullptr) throw std::runtime_error(std::string("cannot resample: ") + error);
}

std::vector<float> resampler::operator()(std::span<const float> block) {
  if (!state_) return {block.begin(), block.end()};
  // Room for the block and for all that the filter holds back, so that one call takes everything.
  std::vector<float> out(
      static_cast<std::size_t>(static_cast<double>(block.size()) * ratio_ + soxr_delay(state_.get())) + 16);
  std::size_t written = 0;
  const soxr_error_t error = soxr_process(state_.get(), block.empty() ? nullptr : block.data(), block.size(), nullptr,
                                          out.data(), out.size(), &written);
  if (error != nullptr) throw std::runtime_error(std::string("cannot resample: ") + error);
  out.resize(written);
  return out;
}

}  // namespace cli
