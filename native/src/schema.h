/* How a message lies in memory. The build writes each one's struct and schema from the .proto. */
#ifndef CARDBOTS_SCHEMA_H
#define CARDBOTS_SCHEMA_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In an optional number or bool that was left out, as in base/given.pxd. */
#define CARDBOTS_ABSENT INT_MIN

typedef struct {
    const char *at; /* UTF-8, which may hold zeros. */
    size_t length;
} Text;

typedef struct {
    void *at;
    int count;
} List;

/* Held as int, int64_t, int, double, Text and a pointer. A list holds its messages themselves. */
typedef enum { TYPE_INT32, TYPE_UINT32, TYPE_BOOL, TYPE_DOUBLE, TYPE_STRING, TYPE_MESSAGE } Type;

typedef struct {
    Text json_name, name;
    Type type;
    bool is_list, is_view;
    size_t offset, size;
    size_t entry_size;           /* Of one value. */
    const struct Schema *schema; /* For a message. */
} Field;

typedef struct Schema {
    const Field *fields;
    int count;
    const char *names; /* Of the fields, for an error. */
    const void *blank; /* The message with no field given. */
    size_t size;
} Schema;

#endif
