/* JSON in and out. yyjson is compiled into this one file, so that none of its names is seen. */
#define yyjson_api static
#include "yyjson.c"

#include "json_document.h"
#include "json_reader.h"
#include "json_writer.h"
