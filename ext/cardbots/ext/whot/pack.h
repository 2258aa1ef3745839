/* The Whot pack. Cards 0 to 48 run through circles, triangles, crosses, squares and stars, each in
 * rising order; 49 to 53 are the Whots. These tables are C because a .pxd file cannot hold data.
 */
#ifndef CARDBOTS_WHOT_PACK_H
#define CARDBOTS_WHOT_PACK_H

#include <stdint.h>

static const uint8_t WHOT_SUIT_OF[54] = {
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    2, 2, 2, 2, 2, 2, 2, 2, 2,
    3, 3, 3, 3, 3, 3, 3, 3, 3,
    4, 4, 4, 4, 4, 4, 4,
    5, 5, 5, 5, 5,
};

static const uint8_t WHOT_NUMBER_OF[54] = {
    1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14,
    1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14,
    1, 2, 3, 5, 7, 10, 11, 13, 14,
    1, 2, 3, 5, 7, 10, 11, 13, 14,
    1, 2, 3, 4, 5, 7, 8,
    20, 20, 20, 20, 20,
};

/* The same facts the other way round: the set of cards with each suit, and with each number.
 * The sixth suit is ANY_SUIT. */
static const uint64_t WHOT_WITH_SUIT[6] = {
    0x0000000000FFFu, 0x0000000FFF000u, 0x00001FF000000u, 0x003FE00000000u, 0x1FC0000000000u,
    0x1FFFFFFFFFFFFu,
};

static const uint64_t WHOT_WITH_NUMBER[15] = {
    0x0000000000000u, 0x0040201001001u, 0x0080402002002u, 0x0100804004004u, 0x0200000008008u,
    0x0401008010010u, 0x0000000000000u, 0x0802010020020u, 0x1000000040040u, 0x0000000000000u,
    0x0004020080080u, 0x0008040100100u, 0x0000000200200u, 0x0010080400400u, 0x0020100800800u,
};

#endif
