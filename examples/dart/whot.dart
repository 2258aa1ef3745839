// Three bots play deals of Whot through the C library. The game is run here, as in an app.
//
//   make dist-c
//   LD_LIBRARY_PATH=dist/c dart examples/dart/whot.dart

import 'cardbots.dart';

const agents = ['hard', 'medium', 'easy'];
const holdOn = 1, pickTwo = 2, suspension = 8, generalMarket = 14;
const rules = {'preset': 'nigerian', 'handSize': 5, 'opening': 'lead', 'pickThree': false};
const numbers = {
  'circle': [1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14],
  'triangle': [1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14],
  'cross': [1, 2, 3, 5, 7, 10, 11, 13, 14],
  'square': [1, 2, 3, 5, 7, 10, 11, 13, 14],
  'star': [1, 2, 3, 4, 5, 7, 8],
  'whot': [20, 20, 20, 20, 20],
};

typedef Card = ({String shape, int number});

String spelt(Card card) => '${card.shape}-${card.number}';

class Deal {
  Deal(this.seat) {
    market.shuffle();
    for (final hand in hands) draw(hand, 5);
  }

  final market = [
    for (final shape in numbers.keys)
      for (final number in numbers[shape]!) (shape: shape, number: number),
  ];
  final hands = [for (final _ in agents) <Card>[]];
  final pile = <Card>[], history = <Json>[];
  int seat, debt = 0;
  String? call;

  List<Card> get hand => hands[seat];

  bool fits(Card card) {
    if (pile.isEmpty || card.number == pile.last.number) return true;
    return debt == 0 && (card.shape == 'whot' || card.shape == (call ?? pile.last.shape));
  }

  /// Only what the seat to move can see.
  Json request() => {
    'agent': agents[seat],
    'lenient': true,
    'allowedMoves': [
      for (final card in hand.where(fits)) {'card': spelt(card)},
      if (!hand.any(fits) || pile.isNotEmpty && market.length + pile.length > 1) {'draw': true},
    ],
    'whot': {
      'rules': rules,
      'seat': seat,
      'hand': hand.map(spelt).toList(),
      'handSizes': [for (final each in hands) each.length],
      'topCard': pile.map(spelt).lastOrNull,
      'calledSuit': call,
      'pendingPick': debt,
      'marketSize': market.length,
      'history': history,
    },
  };

  void draw(List<Card> into, int count) {
    for (var drawn = 0; drawn < count; drawn++) {
      if (market.isEmpty && pile.length > 1) {
        market.addAll(pile.sublist(0, pile.length - 1)..shuffle());
        pile.removeRange(0, pile.length - 1);
      }
      if (market.isNotEmpty) into.add(market.removeLast());
    }
  }

  void play(Json reply) {
    history.add({'seat': seat, ...reply['move']});
    var seatsOn = 1;
    if (reply['handIndex'] case final int index) {
      final card = hand.removeAt(index);
      pile.add(card);
      call = reply['move']['call'];
      if (hand.isEmpty) return;
      if (card.number == pickTwo) debt += 2;
      if (card.number == generalMarket)
        hands.where((each) => each != hand).forEach((each) => draw(each, 1));
      seatsOn = switch (card.number) {
        holdOn || generalMarket => 0,
        suspension => 2,
        _ => 1,
      };
    } else {
      draw(hand, debt > 0 ? debt : 1);
      debt = 0;
    }
    seat = (seat + seatsOn) % agents.length;
  }
}

Future<void> main() async {
  for (var opener = 0; opener < agents.length; opener++) {
    final deal = Deal(opener);
    while (deal.hand.isNotEmpty) {
      final reply = await getMove(deal.request());
      for (final warning in reply['warnings'] ?? []) print('Warning: $warning');
      deal.play(reply);
    }
    print('${agents[deal.seat]} went out after ${deal.history.length} turns.');
  }
}
