/* cardbots: AI opponents for Whist and Whot. It needs no set-up and no files. */
#ifndef CARDBOTS_H
#define CARDBOTS_H

#ifndef CARDBOTS_API
#define CARDBOTS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Takes GetMove's JSON, in UTF-8 and ended by a zero. Returns its reply, or an error:
 *
 *   {"code": "invalid_argument", "message": "whot.seat: is required: ...",
 *    "reason": "INVALID_VIEW", "field": "whot.seat"}
 *
 * It never returns NULL, and any number of threads may call it at once. It searches on the
 * caller's thread, for 10 seconds at most, and fits a stack of 256 kB.
 *
 * A request may be up to 1 MiB long and 200 levels deep, with up to 10,000 entries in a list. */
CARDBOTS_API char *cardbots_get_move(const char *request);

/* Releases a reply. NULL is ignored. */
CARDBOTS_API void cardbots_free(char *reply);

#ifdef __cplusplus
}
#endif

#endif
