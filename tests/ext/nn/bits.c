/* Says whether this processor is given PDEP, and checks the answers of whichever form it gets. */
#include <stdio.h>

#include "base/bits.h"

int main(void) {
    uint64_t set = 1;
    for (int round = 0; round < 1000; round++) {
        int n = 0;
        set = set * 6364136223846793005u + 1442695040888963407u;
        for (int bit = 0; bit < 64; bit++)
            if (set >> bit & 1 && cb_nth_bit(set, n++) != (uint64_t)1 << bit) return 1;
    }
    puts(cb_wants_pdep ? "pdep" : "loop");
    return 0;
}
