#include <simdjson.h>

#include "CSimdjson.h"

using simdjson::dom::parser;

static_assert(simdjson::SIMDJSON_PADDING <= json_padding);

void *json_parser_create(size_t depth) {
  auto *created = new parser();
  // The root counts as a level.
  if (created->allocate(0, depth + 1)) abort();
  return created;
}

void json_parser_destroy(void *handle) { delete static_cast<parser *>(handle); }

json_document json_parse(void *handle, const uint8_t *text, size_t length, size_t capacity) {
  auto *reader = static_cast<parser *>(handle);
  switch (reader->parse(text, length, capacity < length + json_padding).error()) {
    case simdjson::SUCCESS: return {json_parsed, reader->doc.tape.get(), reader->doc.string_buf.get()};
    case simdjson::DEPTH_ERROR: return {json_too_deep, nullptr, nullptr};
    case simdjson::NUMBER_ERROR: return {json_bad_number, nullptr, nullptr};
    case simdjson::UTF8_ERROR: return {json_bad_text, nullptr, nullptr};
    default: return {json_bad_syntax, nullptr, nullptr};
  }
}
