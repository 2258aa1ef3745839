/* Writes a message as the server does, without the fields that were not given. Part of json.c. */

static yyjson_mut_val *write_message(yyjson_mut_doc *json, const char *message,
                                     const Schema *schema);

static yyjson_mut_val *write_value(yyjson_mut_doc *json, const void *value, const Field *field) {
    switch (field->type) {
    case TYPE_INT32:
        return yyjson_mut_sint(json, *(const int *)value);
    case TYPE_UINT32:
        return yyjson_mut_sint(json, *(const int64_t *)value);
    case TYPE_BOOL:
        return yyjson_mut_bool(json, *(const int *)value);
    case TYPE_DOUBLE:
        return yyjson_mut_real(json, *(const double *)value);
    case TYPE_STRING:
        return yyjson_mut_strn(json, ((const Text *)value)->at, ((const Text *)value)->length);
    default:
        return write_message(json, value, field->schema);
    }
}

static yyjson_mut_val *write_field(yyjson_mut_doc *json, const char *value, const Field *field) {
    if (!field->is_list) {
        const char *part = value;
        if (field->type == TYPE_MESSAGE) memcpy(&part, value, sizeof part);
        return write_value(json, part, field);
    }
    List list;
    memcpy(&list, value, sizeof list);
    yyjson_mut_val *entries = yyjson_mut_arr(json);
    for (int index = 0; index < list.count; index++) {
        const char *entry = (const char *)list.at + index * field->entry_size;
        yyjson_mut_arr_append(entries, write_value(json, entry, field));
    }
    return entries;
}

static yyjson_mut_val *write_message(yyjson_mut_doc *json, const char *message,
                                     const Schema *schema) {
    yyjson_mut_val *object = yyjson_mut_obj(json);
    for (const Field *field = schema->fields; field < schema->fields + schema->count; field++) {
        const char *value = message + field->offset;
        if (!memcmp(value, (const char *)schema->blank + field->offset, field->size)) continue;
        yyjson_mut_obj_add_val(json, object, field->json_name.at, write_field(json, value, field));
    }
    return object;
}

/* yyjson passes over a NULL, so memory is checked once, at the end. */
char *cardbots_write_json(Call *call, const void *message, const Schema *schema) {
    yyjson_alc memory = memory_of(call);
    yyjson_mut_doc *json = yyjson_mut_doc_new(&memory);
    yyjson_mut_val *root = write_message(json, message, schema);
    if (call->is_out_of_memory) return NULL;
    return yyjson_mut_val_write_opts(root, YYJSON_WRITE_INF_AND_NAN_AS_NULL, NULL, NULL, NULL);
}
