# A Whist view as its sender gave it. game.proto describes the fields.

from cardbots.ext.base.given cimport Entries, Numbers
from cardbots.ext.whist.rules cimport WhistRules


cdef struct EarlierRound:
    int starter
    int cards_per_player
    int trump_card
    int trump_suit
    Entries bids
    Entries plays


cdef struct EarlierRounds:
    const EarlierRound* at
    int count


cdef struct WhistView:
    const WhistRules* rules
    int seat
    int starter
    int cards_per_player
    int trump_card
    int trump_suit
    int round
    Numbers hand
    Numbers tricks_won
    Numbers scores
    Numbers streaks
    Entries bids
    Entries plays
    Entries visible_cards
    EarlierRounds earlier_rounds
