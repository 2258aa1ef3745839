/* Four bots play a match of Oh Hell through the C library. The game is run here, as in an app.
 *
 *   make dist-c
 *   cc examples/c/whist.c -Idist/c dist/c/libcardbots.a -lm -o whist && ./whist
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cardbots.h"

enum { SEATS = 4, RANKS = 13, CARDS = 52, MOST_CARDS = 10, ROUNDS = 19, TEXT = 2048 };

static const char *const AGENTS[SEATS] = {"hard", "medium", "easy", "beginner"};

typedef struct {
    int number, size, starter, trump_card;
    int hands[SEATS][MOST_CARDS], held[SEATS];
    char bids[TEXT], plays[TEXT]; /* The entries of those lists, as JSON. */
} Round;

static int scores[SEATS];

static void append(char *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(text + strlen(text), TEXT - strlen(text), format, values);
    va_end(values);
}

static void append_card(char *text, int card) {
    append(text, "\"%c%c\"", "23456789TJQKA"[card % RANKS], "CDHS"[card / RANKS]);
}

/* Returns the number under `key` in the reply. An app would use its JSON library for all this. */
static int ask(const Round *round, int seat, const char *key) {
    char request[TEXT] = "";
    append(request, "{\"agent\": \"%s\", \"whist\": {", AGENTS[seat]);
    append(request, "\"rules\": {\"preset\": \"oh-hell\"}, ");
    append(request, "\"seat\": %d, \"starter\": %d, \"round\": %d, \"cardsPerPlayer\": %d, ", seat,
           round->starter, round->number, round->size);
    append(request, "\"scores\": [%d, %d, %d, %d], ", scores[0], scores[1], scores[2], scores[3]);
    append(request, "\"bids\": [%s], \"plays\": [%s], \"trumpCard\": ", round->bids, round->plays);
    append_card(request, round->trump_card);
    for (int place = 0; place < round->held[seat]; place++) {
        append(request, place ? ", " : ", \"hand\": [");
        append_card(request, round->hands[seat][place]);
    }
    append(request, "]}}");

    char *reply = cardbots_get_move(request);
    const char *found = strstr(reply, key);
    if (!found) {
        fprintf(stderr, "%s\n", reply);
        exit(EXIT_FAILURE);
    }
    int number = atoi(found + strlen(key));
    cardbots_free(reply);
    return number;
}

static void deal(Round *round) {
    int deck[CARDS];
    for (int card = 0; card < CARDS; card++) {
        int place = rand() % (card + 1);
        deck[card] = place < card ? deck[place] : card;
        deck[place] = card;
    }
    for (int place = 0; place < SEATS * round->size; place++)
        round->hands[place % SEATS][round->held[place % SEATS]++] = deck[place];
    round->trump_card = deck[CARDS - 1];
}

/* Returns the seat that wins it. */
static int play_trick(Round *round, int leader) {
    int winner = leader, best = 0, trump = round->trump_card / RANKS;
    for (int turn = 0; turn < SEATS; turn++) {
        int seat = (leader + turn) % SEATS, place = ask(round, seat, "\"handIndex\":");
        int card = round->hands[seat][place];
        round->hands[seat][place] = round->hands[seat][--round->held[seat]];
        append(round->plays, "%s{\"seat\": %d, \"card\": ", *round->plays ? ", " : "", seat);
        append_card(round->plays, card);
        append(round->plays, "}");
        if (!turn || (card / RANKS == best / RANKS ? card > best : card / RANKS == trump))
            winner = seat, best = card;
    }
    return winner;
}

static void play_round(int number) {
    int size = abs(MOST_CARDS - number) + 1;
    Round round = {.number = number, .size = size, .starter = number % SEATS};
    int bids[SEATS], won[SEATS] = {0};
    deal(&round);
    for (int turn = 0; turn < SEATS; turn++) {
        int seat = (round.starter + turn) % SEATS;
        bids[seat] = ask(&round, seat, "\"bid\":");
        append(round.bids, "%s{\"seat\": %d, \"bid\": %d}", turn ? ", " : "", seat, bids[seat]);
    }
    for (int trick = 0, leader = round.starter; trick < round.size; trick++)
        won[leader = play_trick(&round, leader)]++;
    printf("Round %2d:", number);
    for (int seat = 0; seat < SEATS; seat++) {
        scores[seat] += won[seat] + (won[seat] == bids[seat] ? 10 : 0);
        printf("  %s bid %d, won %d.", AGENTS[seat], bids[seat], won[seat]);
    }
    printf("\n");
}

int main(void) {
    for (int number = 1; number <= ROUNDS; number++) play_round(number);
    for (int seat = 0; seat < SEATS; seat++) printf("%s scored %d.\n", AGENTS[seat], scores[seat]);
    return EXIT_SUCCESS;
}
