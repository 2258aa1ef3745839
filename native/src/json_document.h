/* A request as a tree of JSON values, within the limits. Part of json.c. */
#include <stdlib.h>

#include "call.h"
#include "constants.h"

static void *take_memory(void *call, size_t size) { return cardbots_allocate(call, size); }

static void give_back(void *call, void *memory) {
    if (memory) cardbots_give_back(call, memory);
}

static void *take_more_memory(void *call, void *old, size_t old_size, size_t size) {
    void *memory = cardbots_allocate(call, size);
    if (memory) {
        memcpy(memory, old, old_size);
        cardbots_give_back(call, old);
    }
    return memory;
}

static yyjson_alc memory_of(Call *call) {
    return (yyjson_alc){take_memory, take_more_memory, give_back, call};
}

static Text text_in(yyjson_val *value) {
    return (Text){yyjson_get_str(value), yyjson_get_len(value)};
}

static const char *quote_value(Call *call, yyjson_val *value) {
    if (yyjson_is_str(value)) return cardbots_quote(call, text_in(value));
    if (!value) return "nothing";
    size_t length = 0;
    yyjson_alc memory = memory_of(call);
    char *json =
        yyjson_val_write_opts(value, YYJSON_WRITE_ALLOW_INF_AND_NAN, &memory, &length, NULL);
    if (json && length < QUOTE_BYTES) return json;
    return yyjson_is_arr(value) ? "a list" : "an object";
}

static int compare_keys(const void *first, const void *second) {
    const Text *one = first, *other = second;
    if (one->length != other->length) return one->length < other->length ? -1 : 1;
    return memcmp(one->at, other->at, one->length);
}

/* `keys` has room for those of any object. */
static bool check_keys(Call *call, yyjson_val *object, Text *keys) {
    size_t index, count;
    yyjson_val *key, *value;
    uint64_t marks = 0, clashes = 0; /* Keys with different marks differ, and need no sorting. */
    yyjson_obj_foreach(object, index, count, key, value) {
        keys[index] = text_in(key);
        uint64_t mark = (uint64_t)1 << (keys[index].length + (uint8_t)*keys[index].at) % 64;
        clashes |= marks & mark;
        marks |= mark;
    }
    if (!clashes) return true;
    qsort(keys, count, sizeof *keys, compare_keys);
    for (index = 1; index < count; index++) {
        if (is_same_text(keys[index - 1], keys[index])) {
            return cardbots_fail(call, INVALID_REQUEST, "", "the field %s is given twice",
                                 cardbots_quote(call, keys[index]));
        }
    }
    return true;
}

static bool check_tree(Call *call, yyjson_val *tree, int depth, Text *keys) {
    size_t index, count;
    yyjson_val *key, *value;
    if (depth > DEEPEST) {
        return cardbots_fail(call, INVALID_REQUEST, "",
                             "the request is not valid JSON: it is nested more than %d deep",
                             DEEPEST);
    }
    yyjson_arr_foreach(tree, index, count, value) {
        if (yyjson_is_ctn(value) && !check_tree(call, value, depth + 1, keys)) return false;
    }
    yyjson_obj_foreach(tree, index, count, key, value) {
        if (yyjson_is_ctn(value) && !check_tree(call, value, depth + 1, keys)) return false;
    }
    return !yyjson_is_obj(tree) || check_keys(call, tree, keys);
}

static yyjson_val *parse(Call *call, const char *text) {
    size_t length = strnlen(text, MOST_BYTES + 1);
    if (length > MOST_BYTES) {
        cardbots_fail(call, "TOO_LARGE", "", "the request is over the limit of %d bytes",
                      MOST_BYTES);
        return NULL;
    }
    size_t mark = strncmp(text, "\xEF\xBB\xBF", 3) ? 0 : 3;
    yyjson_alc memory = memory_of(call);
    yyjson_read_err error;
    yyjson_doc *document = yyjson_read_opts((char *)text + mark, length - mark,
                                            YYJSON_READ_ALLOW_INF_AND_NAN, &memory, &error);
    if (!document) {
        cardbots_fail(call, INVALID_REQUEST, "", "the request is not valid JSON: %s, at byte %d",
                      error.msg, (int)(error.pos + mark));
        return NULL;
    }
    yyjson_val *root = yyjson_doc_get_root(document);
    Text *keys = cardbots_allocate(call, yyjson_doc_get_val_count(document) / 2 * sizeof(Text));
    call->document = root;
    return keys && check_tree(call, root, 1, keys) ? root : NULL;
}

/* Whether a key is this camelCase name, or its snake_case. */
static bool spells(Text key, Text name) {
    size_t at = 0;
    for (size_t index = 0; index < key.length; index++) {
        if (key.at[index] == '_') continue;
        if (at == name.length || (key.at[index] | ' ') != (name.at[at++] | ' ')) return false;
    }
    return at == name.length;
}

static yyjson_val *member(yyjson_val *object, Text name) {
    size_t index, count;
    yyjson_val *key, *value;
    yyjson_obj_foreach(object, index, count, key, value) {
        if (spells(text_in(key), name) && !yyjson_is_null(value)) return value;
    }
    return NULL;
}

const char *cardbots_quote_at(Call *call, const char *place) {
    yyjson_val *value = (yyjson_val *)call->document;
    while (*place) {
        Text step = {place, strcspn(place + 1, ".[") + 1};
        place += step.length + (place[step.length] == '.');
        value = *step.at == '[' ? yyjson_arr_get(value, atoi(step.at + 1)) : member(value, step);
    }
    return quote_value(call, value);
}
