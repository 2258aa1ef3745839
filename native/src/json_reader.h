/* Fills a message from JSON, and takes what the server takes. Part of json.c. */
#include <math.h>
#include <stdio.h>

typedef struct Place {
    const struct Place *parent;
    const char *name; /* NULL for an entry of a list. */
    int index;
} Place;

/* What may be dropped, with a warning. */
typedef enum { NOTHING, UNKNOWN_FIELDS, BAD_OPTIONS_TOO } Leniency;

static const char *const EXPECTED[] = {
    [TYPE_INT32] = "a whole number that fits in 32 bits",
    [TYPE_UINT32] = "a whole number from 0 to 4294967295",
    [TYPE_BOOL] = "true or false",
    [TYPE_DOUBLE] = "a number",
    [TYPE_STRING] = "text",
    [TYPE_MESSAGE] = "an object",
};

static const char *path_of(const Place *place, char path[FIELD_BYTES]) {
    *path = 0;
    if (!place) return path;
    size_t used = strlen(path_of(place->parent, path));
    if (place->name)
        snprintf(path + used, FIELD_BYTES - used, "%s%s", used ? "." : "", place->name);
    else
        snprintf(path + used, FIELD_BYTES - used, "[%d]", place->index);
    return path;
}

static bool refuse(Call *call, const Place *place, const char *format, const char *first,
                   const char *second) {
    char path[FIELD_BYTES];
    return cardbots_fail(call, INVALID_REQUEST, path_of(place, path), format, first, second);
}

static bool refuse_value(Call *call, const Place *place, const char *expected, yyjson_val *value) {
    const Place whole = {NULL, "request", 0};
    return refuse(call, place ? place : &whole, "must be %s, not %s", expected,
                  quote_value(call, value));
}

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

static bool is_blank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

/* A number in a string may be looser than JSON's own, as in "+07", "1_000", ".5" or "5.". */
static bool read_quoted_number(Call *call, Text text, double *number) {
    const char *at = text.at, *end = at + text.length;
    char *tidy = cardbots_allocate(call, 2 * text.length + 1), *out = tidy;
    if (!tidy) return false;
    while (at < end && is_blank(*at)) at++;
    while (at < end && is_blank(end[-1])) end--;
    if (at < end && (*at == '+' || *at == '-') && *at++ == '-') *out++ = '-';
    if (at == end || !(is_digit(*at) || (*at == '.' && is_digit(at[1])))) return false;
    for (const char *digits = out, *start = at; at < end; at++) {
        if (*at == '_' && is_digit(at[-1]) && is_digit(at[1])) continue;
        if (is_digit(*at) && out == digits + 1 && *digits == '0') out--;
        if (*at == '.' && at == start) *out++ = '0';
        *out++ = *at;
        if (*at == '.' && !is_digit(at[1])) *out++ = '0';
    }
    *out = 0;
    yyjson_val value;
    if (yyjson_read_number(tidy, &value, 0, NULL, NULL) != out) return false;
    *number = yyjson_get_num(&value);
    return true;
}

static bool read_numeric(Call *call, yyjson_val *json, Type type, void *value) {
    double number = yyjson_get_num(json);
    if (yyjson_is_str(json)) {
        Text text = text_in(json);
        if (type != TYPE_DOUBLE && memchr(text.at, ' ', text.length)) return false;
        if (!read_quoted_number(call, text, &number)) return false;
    } else if (!yyjson_is_num(json) || !isfinite(number)) {
        return false;
    }
    if (number == CARDBOTS_ABSENT) number++; /* No field allows either. */
    if (type == TYPE_DOUBLE) {
        *(double *)value = number;
        return true;
    }
    bool is_signed = type == TYPE_INT32;
    if (number < (is_signed ? INT32_MIN : 0) || number > (is_signed ? INT32_MAX : UINT32_MAX) ||
        number != (double)(int64_t)number)
        return false;
    if (is_signed)
        *(int *)value = (int)number;
    else
        *(int64_t *)value = (int64_t)number;
    return true;
}

static bool read_message(Call *call, yyjson_val *json, const Schema *schema, void *message,
                         const Place *place, Leniency leniency);

static bool read_value(Call *call, yyjson_val *json, const Field *field, void *value,
                       const Place *place, Leniency leniency) {
    switch (field->type) {
    case TYPE_MESSAGE:
        return read_message(call, json, field->schema, value, place, leniency);
    case TYPE_STRING:
        *(Text *)value = yyjson_get_len(json) ? text_in(json) : (Text){NULL, 0}; /* As if absent. */
        if (yyjson_is_str(json)) return true;
        break;
    case TYPE_BOOL:
        *(int *)value = yyjson_get_bool(json);
        if (yyjson_is_bool(json)) return true;
        break;
    default:
        if (read_numeric(call, json, field->type, value)) return true;
    }
    return refuse_value(call, place, EXPECTED[field->type], json);
}

static bool read_list(Call *call, yyjson_val *json, const Field *field, void *value,
                      const Place *place, Leniency leniency) {
    char path[FIELD_BYTES];
    List list = {NULL, (int)yyjson_arr_size(json)};
    if (!yyjson_is_arr(json)) return refuse_value(call, place, "a list", json);
    if (list.count > LONGEST_LIST) {
        return cardbots_fail(call, INVALID_REQUEST, path_of(place, path),
                             "%d entries are more than the limit of %d", list.count, LONGEST_LIST);
    }
    list.at = field->schema ? cardbots_new_messages(call, field->schema, list.count)
                            : cardbots_allocate(call, list.count * field->entry_size);
    if (!list.at) return false;
    size_t index, count;
    yyjson_val *entry;
    yyjson_arr_foreach(json, index, count, entry) {
        const Place within = {place, NULL, (int)index};
        char *slot = (char *)list.at + index * field->entry_size;
        if (!read_value(call, entry, field, slot, &within, leniency)) return false;
    }
    memcpy(value, &list, sizeof list);
    return true;
}

static bool read_field(Call *call, yyjson_val *json, const Field *field, void *message,
                       const Place *parent, Leniency leniency) {
    const Place place = {parent, field->json_name.at, 0};
    void *value = (char *)message + field->offset;
    if (field->is_list) return read_list(call, json, field, value, &place, leniency);
    if (field->type != TYPE_MESSAGE) return read_value(call, json, field, value, &place, leniency);
    void *part = cardbots_new_messages(call, field->schema, 1);
    memcpy(value, &part, sizeof part);
    if (field->is_view && yyjson_is_true(yyjson_obj_get((yyjson_val *)call->document, "lenient")))
        leniency = UNKNOWN_FIELDS;
    else if (leniency && !strcmp(place.name, "rules"))
        leniency = BAD_OPTIONS_TOO;
    return part && read_value(call, json, field, part, &place, leniency);
}

static const Field *field_named(const Schema *schema, Text key) {
    for (const Field *field = schema->fields; field < schema->fields + schema->count; field++) {
        if (is_same_text(key, field->json_name) || is_same_text(key, field->name)) return field;
    }
    return NULL;
}

static bool read_message(Call *call, yyjson_val *json, const Schema *schema, void *message,
                         const Place *place, Leniency leniency) {
    const char *view = NULL;
    uint64_t given = 0;
    size_t index, count;
    yyjson_val *key, *value;
    if (!yyjson_is_obj(json)) return refuse_value(call, place, EXPECTED[TYPE_MESSAGE], json);
    yyjson_obj_foreach(json, index, count, key, value) {
        const Field *field = field_named(schema, text_in(key));
        if (!field) {
            refuse(call, place,
                   leniency ? "the field %s is unknown" : "unknown field %s; the fields are %s",
                   cardbots_quote(call, text_in(key)), schema->names);
            if (leniency && cardbots_disregard(call, DISREGARDED)) continue;
            return false;
        }
        if (yyjson_is_null(value)) continue;
        uint64_t mark = (uint64_t)1 << (field - schema->fields);
        if (given & mark || (field->is_view && view)) {
            return refuse(call, place, "give only one of %s and %s",
                          given & mark ? field->json_name.at : view, field->name.at);
        }
        given |= mark;
        if (field->is_view) view = field->name.at;
        if (leniency != BAD_OPTIONS_TOO) {
            if (!read_field(call, value, field, message, place, leniency)) return false;
        } else if (!read_field(call, value, field, message, place, NOTHING)) {
            cardbots_clear_field(message, schema, field->json_name.at);
            if (!cardbots_disregard(call, DISREGARDED)) return false;
        }
    }
    return true;
}

GetMoveRequestMessage *cardbots_read_json(Call *call, const char *text) {
    const Schema *schema = &cardbots_GetMoveRequest;
    yyjson_val *json = parse(call, text);
    void *request = json ? cardbots_new_messages(call, schema, 1) : NULL;
    return request && read_message(call, json, schema, request, NULL, NOTHING) ? request : NULL;
}
