// simdjson's DOM parser for C. It hands back the parsed tape, which Swift walks without a call for each value.
#pragma once
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The bytes past the end of a text that the parser may read.
static const int json_padding = 64;

typedef enum { json_parsed, json_too_deep, json_bad_number, json_bad_text, json_bad_syntax } json_status;

typedef struct {
  json_status status;
  /// Valid until the parser's next use.
  const uint64_t *tape;
  const uint8_t *strings;
} json_document;

void *json_parser_create(size_t depth);
void json_parser_destroy(void *parser);

/// `capacity` is how many bytes may be read from `text`; without room for the padding the text is copied.
json_document json_parse(void *parser, const uint8_t *text, size_t length, size_t capacity);

#ifdef __cplusplus
}
#endif
